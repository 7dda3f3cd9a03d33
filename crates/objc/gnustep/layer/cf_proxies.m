// The one question that network programs ask of SystemConfiguration. Linux has no system-wide
// proxies, so the answer is none, and programs go on to `http_proxy` and its kin.
#import "cf.h"

#define PROXY_KEY(name) const CFStringRef kSCPropNetProxies##name = @ #name;
#define PROXY_KEYS(scheme) PROXY_KEY(scheme##Enable) PROXY_KEY(scheme##Port) PROXY_KEY(scheme##Proxy)

PROXY_KEYS(HTTP)
PROXY_KEYS(HTTPS)
PROXY_KEYS(FTP)
PROXY_KEYS(Gopher)
PROXY_KEYS(RTSP)
PROXY_KEYS(SOCKS)
PROXY_KEY(ExceptionsList)
PROXY_KEY(ExcludeSimpleHostnames)
PROXY_KEY(ProxyAutoConfigEnable)
PROXY_KEY(ProxyAutoConfigURLString)
PROXY_KEY(ProxyAutoDiscoveryEnable)
const CFStringRef kSCDynamicStoreUseSessionKeys = @"UseSessionKeys";

// A store is good only for the question below.
CFTypeRef SCDynamicStoreCreate(void) { return [__NSCFType new]; }
CFTypeRef SCDynamicStoreCreateWithOptions(void) { return [__NSCFType new]; }
CFDictionaryRef SCDynamicStoreCopyProxies(CFTypeRef store) { return [NSDictionary new]; }
