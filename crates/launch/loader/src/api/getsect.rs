//! `<mach-o/getsect.h>`. These read a header in memory, which need not be a loaded image's.

use std::mem::MaybeUninit;

use object::LittleEndian as LE;
use object::macho::{Section64, SegmentCommand64};
use object::read::macho::{Section as _, Segment as _};

use super::Text;
use super::header::Header;

type Segment = &'static SegmentCommand64<LE>;
type Section = &'static Section64<LE>;
type Size<'a> = &'a mut MaybeUninit<u64>;

impl Header {
    fn segments(self) -> impl Iterator<Item = (Segment, &'static [Section64<LE>])> {
        self.commands().filter_map(|command| {
            command
                .segment_64()
                .ok()?
                .map(|(segment, rest)| (segment, segment.sections(LE, rest).unwrap_or_default()))
        })
    }

    fn segment(self, name: Text) -> Option<Segment> {
        self.segments()
            .map(|(segment, _)| segment)
            .find(|segment| is_named(segment.name(), name))
    }

    fn slid(self, address: u64) -> u64 {
        let text = self
            .segments()
            .find(|(segment, _)| segment.name() == b"__TEXT");
        address
            .wrapping_add(self.address())
            .wrapping_sub(text.map_or(0, |(text, _)| text.vmaddr(LE)))
    }
}

/// A name has at most 16 bytes, and the rest of a longer one is ignored.
fn is_named(name: &[u8], wanted: Text) -> bool {
    wanted
        .get()
        .map(std::ffi::CStr::to_bytes)
        .is_some_and(|wanted| name == wanted.get(..16).unwrap_or(wanted))
}

/// Returns the address, or 0, and stores the size.
fn extent(found: Option<(u64, u64)>, size: Size) -> u64 {
    let (address, length) = found.unwrap_or_default();
    size.write(length);
    address
}

extern "C" fn getsectbynamefromheader_64(
    header: Header,
    segment: Text,
    name: Text,
) -> Option<Section> {
    header
        .segments()
        .flat_map(|(_, sections)| sections)
        .find(|section| is_named(section.segment_name(), segment) && is_named(section.name(), name))
}

extern "C" fn getsectbyname(segment: Text, name: Text) -> Option<Section> {
    getsectbynamefromheader_64(Header::of_executable(), segment, name)
}

extern "C" fn getsegbyname(name: Text) -> Option<Segment> {
    Header::of_executable().segment(name)
}

extern "C" fn getsectiondata(header: Header, segment: Text, name: Text, size: Size) -> u64 {
    extent(
        getsectbynamefromheader_64(header, segment, name)
            .map(|section| (header.slid(section.addr(LE)), section.size(LE))),
        size,
    )
}

extern "C" fn getsegmentdata(header: Header, name: Text, size: Size) -> u64 {
    extent(
        header
            .segment(name)
            .map(|segment| (header.slid(segment.vmaddr(LE)), segment.vmsize(LE))),
        size,
    )
}

/// The caller adds the slide.
extern "C" fn getsectdatafromheader_64(
    header: Header,
    segment: Text,
    name: Text,
    size: Size,
) -> u64 {
    extent(
        getsectbynamefromheader_64(header, segment, name)
            .map(|section| (section.addr(LE), section.size(LE))),
        size,
    )
}

extern "C" fn getsectdata(segment: Text, name: Text, size: Size) -> u64 {
    getsectdatafromheader_64(Header::of_executable(), segment, name, size)
}

objrun_exports::exports! {
    own: [
        getsectbyname, getsectbynamefromheader_64, getsectdata, getsectdatafromheader_64,
        getsectiondata, getsegbyname, getsegmentdata,
    ],
}
