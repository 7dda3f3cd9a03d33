// Finds a segment or section by name. A call that takes no header asks about the executable.
#pragma once

#ifdef __APPLE__
#include <mach-o/loader.h>
#endif
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifndef __APPLE__
// A native image has only this one. Its header is that of <mach-o/ldsyms.h>, or dladdr's dli_fbase.
struct mach_header_64;
uint8_t *getsectiondata(const struct mach_header_64 *header, const char *segment, const char *section,
                        unsigned long *size) __asm__("objrun_section_data");
#else
// These return addresses in memory.
uint8_t *getsectiondata(const struct mach_header_64 *header, const char *segment, const char *section,
                        unsigned long *size);
uint8_t *getsegmentdata(const struct mach_header_64 *header, const char *segment, unsigned long *size);

// These give the file's own addresses, to which the caller adds the image's slide.
char *getsectdata(const char *segment, const char *section, unsigned long *size);
char *getsectdatafromheader_64(const struct mach_header_64 *header, const char *segment, const char *section,
                               uint64_t *size);
const struct section_64 *getsectbyname(const char *segment, const char *section);
const struct section_64 *getsectbynamefromheader_64(const struct mach_header_64 *header, const char *segment,
                                                    const char *section);
const struct segment_command_64 *getsegbyname(const char *segment);
#endif

#ifdef __cplusplus
}
#endif
