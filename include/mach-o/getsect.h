// Finds a segment or section by name. A call that takes no header asks about the executable.
#pragma once

#include <mach-o/loader.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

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

#ifdef __cplusplus
}
#endif
