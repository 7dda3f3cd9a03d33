// The loader's list of images, which task_info(TASK_DYLD_INFO) leads to.
#pragma once

#include <mach/mach.h>
#include <stdbool.h>
#include <stdint.h>
#include <uuid/uuid.h>

struct mach_header;

enum dyld_image_mode { dyld_image_adding = 0, dyld_image_removing = 1, dyld_image_info_change = 2 };

struct dyld_image_info {
    const struct mach_header *imageLoadAddress;
    const char *imageFilePath;
    uintptr_t imageFileModDate;
};

struct dyld_uuid_info {
    const struct mach_header *imageLoadAddress;
    uuid_t imageUUID;
};

typedef void (*dyld_image_notifier)(enum dyld_image_mode mode, uint32_t count, const struct dyld_image_info info[]);

// An array is null while it is being changed. What is about a shared cache or a failed launch is zero.
struct dyld_all_image_infos {
    uint32_t version;
    uint32_t infoArrayCount;
    const struct dyld_image_info *infoArray;
    dyld_image_notifier notification;
    bool processDetachedFromSharedRegion;
    bool libSystemInitialized;
    const struct mach_header *dyldImageLoadAddress;
    void *jitInfo;
    const char *dyldVersion;
    const char *errorMessage;
    uintptr_t terminationFlags;
    void *coreSymbolicationShmPage;
    uintptr_t systemOrderFlag;
    uintptr_t uuidArrayCount;
    const struct dyld_uuid_info *uuidArray;
    struct dyld_all_image_infos *dyldAllImageInfosAddress;
    uintptr_t initialImageCount;
    uintptr_t errorKind;
    const char *errorClientOfDylibPath;
    const char *errorTargetDylibPath;
    const char *errorSymbol;
    uintptr_t sharedCacheSlide;
    uint8_t sharedCacheUUID[16];
    uintptr_t sharedCacheBaseAddress;
    uint64_t infoArrayChangeTimestamp;
    const char *dyldPath;
    mach_port_t notifyPorts[8];
    uintptr_t reserved[9];
    uintptr_t compact_dyld_image_info_addr;
    size_t compact_dyld_image_info_size;
    uint32_t platform;
    uint32_t aotInfoCount;
    const void *aotInfoArray;
    uint64_t aotInfoArrayChangeTimestamp;
    uintptr_t aotSharedCacheBaseAddress;
    uint8_t aotSharedCacheUUID[16];
};
