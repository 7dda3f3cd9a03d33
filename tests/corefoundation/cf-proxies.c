// Network programs ask SystemConfiguration for proxies, and get none.
//# variants: macho
//# flags: -framework SystemConfiguration
#include <CoreFoundation/CoreFoundation.h>

extern CFDictionaryRef SCDynamicStoreCopyProxies(CFTypeRef store);
extern const CFStringRef kSCPropNetProxiesHTTPSEnable;
extern void *SCNetworkReachabilityCreateWithName(void *, const char *);

int main(int count, char **arguments) {
    // The rest of the framework links, as any other of Apple's does.
    if (count > 1) SCNetworkReachabilityCreateWithName(NULL, arguments[1]);
    CFShow(kSCPropNetProxiesHTTPSEnable); //2> HTTPSEnable
    printf("%d\n", CFDictionaryContainsKey(SCDynamicStoreCopyProxies(NULL), kSCPropNetProxiesHTTPSEnable)); //> 0
}
