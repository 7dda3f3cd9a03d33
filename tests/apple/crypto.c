// CommonCrypto, against the values that Python's hashlib gives.
//# variants: macho
#include "runtime/check.h"
#include <CommonCrypto/CommonDigest.h>
#pragma clang diagnostic ignored "-Wdeprecated-declarations"

// The headers that objrun fetches lack these.
enum { kCCHmacAlgSHA1, kCCHmacAlgSHA512 = 4, kCCPBKDF2 = 2, kCCPRFHmacAlgSHA256 = 3 };
typedef struct { uint32_t words[96]; } CCHmacContext;
void CCHmac(uint32_t, const void *, size_t, const void *, size_t, void *);
void CCHmacInit(CCHmacContext *, uint32_t, const void *, size_t);
void CCHmacUpdate(CCHmacContext *, const void *, size_t);
void CCHmacFinal(CCHmacContext *, void *);
int CCKeyDerivationPBKDF(uint32_t, const char *, size_t, const void *, size_t, uint32_t, unsigned, void *, size_t);
int CCRandomGenerateBytes(void *, size_t);

static unsigned char message[300], result[64], again[64];

static void show(int length) {
    for (int i = 0; i < length; i++)
        printf("%02x", result[i]);
    puts("");
}

// In pieces, through a copy of a barely aligned context; then at once.
#define DIGEST(name, type)                                                          \
    do {                                                                            \
        struct { char before; type context; char after; } first = {.after = 7}, copy; \
        CC_##name##_Init(&first.context);                                           \
        CC_##name##_Update(&first.context, message, 131);                           \
        copy = first;                                                               \
        CC_##name##_Update(&copy.context, message + 131, 169);                      \
        CC_##name##_Final(result, &copy.context);                                   \
        CHECK(CC_##name(message, 300, again) == again && copy.after == 7);          \
        CHECK(memcmp(result, again, CC_##name##_DIGEST_LENGTH) == 0);               \
        show(CC_##name##_DIGEST_LENGTH);                                            \
    } while (0)

int main(void) {
    for (int i = 0; i < 300; i++)
        message[i] = "abc"[i % 3];
    CC_MD2("abc", 3, result), show(CC_MD2_DIGEST_LENGTH); // RFC 1319's value.
    //> da853b0d3f88d99b30283a69e6ded6bb
    DIGEST(MD5, CC_MD5_CTX);
    //> f571117acbd8153c8dc3c81b8817773a
    DIGEST(SHA1, CC_SHA1_CTX);
    //> c95466320eaae6d19ee314ae4f135b12d45ced9a
    DIGEST(SHA224, CC_SHA256_CTX);
    //> 4576cbf15ad42f58012675db87e85668c6596c9e72f832cf07b55962
    DIGEST(SHA256, CC_SHA256_CTX);
    //> d9f5aeb06abebb3be3f38adec9a2e3b94228d52193be923eb4e24c9b56ee0930
    DIGEST(SHA384, CC_SHA512_CTX);
    //> 4d37383b588f455abcd2ef85ad6bb981dab43006b9de648cbc8d617bcff4da6e123e12e85174401152952d0c5dfa3136
    DIGEST(SHA512, CC_SHA512_CTX);
    //> 01bb4dcc9a05e5e1dec199e763274f275432cefa91177f01e3d6e6353244369fa0669cddc67456c941b42ba04c7b196d6fda6700e2498dc8c83200db134b43c7

    CCHmac(kCCHmacAlgSHA1, "key", 3, message, 300, result);
    show(20); //> 50b05856cc2b7114361627893e5768c791f21bb8
    CCHmacContext context;
    CCHmacInit(&context, kCCHmacAlgSHA512, message, 300);
    CCHmacUpdate(&context, "a", 1), CCHmacUpdate(&context, "b", 1);
    CCHmacFinal(&context, result);
    show(16); //> cb67c25fc2be8856651e9a9c62063a9f
    CCKeyDerivationPBKDF(kCCPBKDF2, "password", 8, "salt", 4, kCCPRFHmacAlgSHA256, 10, result, 20);
    show(20); //> 653cc888d937efe22810a5cbdb25a5bd82e2ebb2

    CHECK(CCRandomGenerateBytes(result, 64) == 0 && CCRandomGenerateBytes(again, 64) == 0);
    CHECK(memcmp(result + 48, again + 48, 16) != 0);
}
