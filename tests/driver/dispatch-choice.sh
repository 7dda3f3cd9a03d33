# Optimised x86-64 code sends through message references, unless that is unsafe or unwanted.
## variants: chained native-O2
cat > send.m <<'END'
@interface A
- (void)SELECTOR;
- (void)never_sent;
@end
void send(A *a) { [a SELECTOR]; }
END
kind() { $CC -w -S -o - "$@" | grep objc_msgSend_fixup > /dev/null && echo reference || echo plain; }
kind send.m -DSELECTOR=draw                                        #> reference
kind send.m -DSELECTOR=_draw_2                                     #> reference
kind send.m -DSELECTOR=draw_all                                    #> plain
kind send.m -DSELECTOR=draw -O0                                    #> plain
kind send.m -DSELECTOR=draw -Xclang -fobjc-dispatch-method=legacy  #> plain
kind -x objective-c - -DSELECTOR=draw < send.m                     #> plain

# With the whole image in view, only a real clash counts.
linked() { $CC -w -dynamiclib "$@" -o send.dylib && grep -q objc_msgSend_fixup send.dylib && echo reference || echo plain; }
linked send.m -DSELECTOR=draw_all                                  #> reference
echo 'void other(void) {}' > other.c && $CC -c other.c
linked send.m other.o -DSELECTOR=draw_all                          #> plain
