OBJCFLAGS = -fobjc-arc
OBJC = $(CC)

check: count
	$(RUN) ./count

count: count.o libsquare.a
	$(CC) $^ -o $@

libsquare.a: square.o
	$(AR) rcs $@ $^
