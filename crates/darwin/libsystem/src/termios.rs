//! `<termios.h>`, `<sys/ioctl.h>` and pseudo-terminals.

use libc::termios2;

use crate::kept::ThreadBuffer;
use crate::paths::PATH_MAX;
use crate::prelude::*;

darwin! { c_int: TCSASOFT = 0x10, TCSADRAIN = 1, TCSAFLUSH = 2, TCSANOW = 0 }
darwin! { u8: _POSIX_VDISABLE = 0xff }
darwin! { u32:
    TIOCGETA = 0x40487413, TIOCSETA = 0x80487414, TIOCSETAW = 0x80487415, TIOCSETAF = 0x80487416,
    TIOCFLUSH = 0x80047410, TIOCDRAIN = 0x2000745e, TIOCSTART = 0x2000746e, TIOCSTOP = 0x2000746f,
    TIOCSCTTY = 0x20007461, TIOCPTYGRANT = 0x20007454, TIOCPTYUNLK = 0x20007452,
    TIOCPTYGNAME = 0x40807453, FIODTYPE = 0x4004667a,
}

/// The requests whose argument is the same.
const REQUESTS: Values<u32> = Values(rows! {
    FIOCLEX = 0x20006601, FIONCLEX = 0x20006602, FIONREAD = 0x4004667f, FIONBIO = 0x8004667e,
    FIOASYNC = 0x8004667d, SIOCATMARK = 0x40047307 => 0x8905, TIOCGWINSZ = 0x40087468,
    TIOCSWINSZ = 0x80087467, TIOCGPGRP = 0x40047477, TIOCSPGRP = 0x80047476, TIOCNOTTY = 0x20007471,
    TIOCOUTQ = 0x40047473, TIOCSTI = 0x80017472, TIOCPKT = 0x80047470, TIOCEXCL = 0x2000740d,
    TIOCNXCL = 0x2000740e, TIOCSBRK = 0x2000747b, TIOCCBRK = 0x2000747a, TIOCMGET = 0x4004746a,
    TIOCMSET = 0x8004746d, TIOCMBIS = 0x8004746c, TIOCMBIC = 0x8004746b, TIOCGETD = 0x4004741a,
});

/// The input, output, control and local modes.
const MODES: [Flags; 4] = [
    Flags(rows! {
        IGNBRK = 1, BRKINT = 2, IGNPAR = 4, PARMRK = 8, INPCK = 0x10, ISTRIP = 0x20, INLCR = 0x40,
        IGNCR = 0x80, ICRNL = 0x100, IXON = 0x200, IXOFF = 0x400, IXANY = 0x800, IMAXBEL = 0x2000,
        IUTF8 = 0x4000,
    }),
    Flags(rows! {
        OPOST = 1, ONLCR = 2, OXTABS = 4 => libc::XTABS, OCRNL = 0x10, ONOCR = 0x20, ONLRET = 0x40,
        OFILL = 0x80, OFDEL = 0x20000,
    }),
    Flags(rows! {
        CS6 = 0x100, CS7 = 0x200, CSTOPB = 0x400, CREAD = 0x800, PARENB = 0x1000, PARODD = 0x2000,
        HUPCL = 0x4000, CLOCAL = 0x8000, CRTSCTS = 0x30000,
    }),
    Flags(rows! {
        ECHOKE = 1, ECHOE = 2, ECHOK = 4, ECHO = 8, ECHONL = 0x10, ECHOPRT = 0x20, ECHOCTL = 0x40,
        ISIG = 0x80, ICANON = 0x100, IEXTEN = 0x400, EXTPROC = 0x800, TOSTOP = 0x400000,
        FLUSHO = 0x800000, PENDIN = 0x20000000, NOFLSH = -0x80000000,
    }),
];

const CHARACTERS: &[(usize, usize)] = rows! {
    VEOF = 0, VEOL = 1, VEOL2 = 2, VERASE = 3, VWERASE = 4, VKILL = 5, VREPRINT = 6, VINTR = 8,
    VQUIT = 9, VSUSP = 10, VSTART = 12, VSTOP = 13, VLNEXT = 14, VDISCARD = 15,
};

/// These are numbers and not characters, so zero does not mean "disabled".
const COUNTS: &[(usize, usize)] = rows! { VMIN = 16, VTIME = 17 };

const SPEEDS: Values<u32> = Values(rows! {
    B0 = 0, B50 = 50, B75 = 75, B110 = 110, B134 = 134, B150 = 150, B200 = 200, B300 = 300,
    B600 = 600, B1200 = 1200, B1800 = 1800, B2400 = 2400, B4800 = 4800, B9600 = 9600,
    B19200 = 19200, B38400 = 38400, B57600 = 57600, B115200 = 115200, B230400 = 230400,
});

const QUEUES: Values = Values(rows! { TCIFLUSH = 1, TCOFLUSH = 2, TCIOFLUSH = 3 });
const FLOW_ACTIONS: Values = Values(rows! { TCOOFF = 1, TCOON = 2, TCIOFF = 3, TCION = 4 });

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Settings {
    modes: [u64; 4],
    c_cc: [u8; 20],
    c_ispeed: u64,
    c_ospeed: u64,
}
layout! { Settings = "struct termios", 72, c_cc @ 32, c_ispeed @ 56, c_ospeed @ 64 }

zeroed!(termios2);

fn host_modes(host: &mut termios2) -> [&mut u32; 4] {
    [
        &mut host.c_iflag,
        &mut host.c_oflag,
        &mut host.c_cflag,
        &mut host.c_lflag,
    ]
}

impl Settings {
    fn from_host(mut host: termios2) -> Self {
        let mut settings = Self {
            modes: [0; 4],
            c_cc: [_POSIX_VDISABLE; 20],
            c_ispeed: host.c_ispeed.into(),
            c_ospeed: host.c_ospeed.into(),
        };
        for ((mode, table), host) in settings
            .modes
            .iter_mut()
            .zip(MODES)
            .zip(host_modes(&mut host))
        {
            *mode = (table.to_darwin(*host as c_int) as u32).into();
        }
        for &(ours, theirs) in CHARACTERS
            .iter()
            .filter(|row| host.c_cc[row.1] != 0)
            .chain(COUNTS)
        {
            settings.c_cc[ours] = host.c_cc[theirs];
        }
        settings
    }

    /// Changes what Darwin has a name for, and leaves the host's other settings as they are.
    fn apply_to(&self, host: &mut termios2) {
        for ((mode, table), host) in self.modes.iter().zip(MODES).zip(host_modes(host)) {
            *host = *host & !table.known_to_host(!0) as u32
                | table.known_to_host(*mode as c_int) as u32;
        }
        for &(ours, theirs) in CHARACTERS {
            host.c_cc[theirs] = if self.c_cc[ours] == _POSIX_VDISABLE {
                0
            } else {
                self.c_cc[ours]
            };
        }
        for &(ours, theirs) in COUNTS {
            host.c_cc[theirs] = self.c_cc[ours];
        }
        (host.c_ispeed, host.c_ospeed) = (self.c_ispeed as u32, self.c_ospeed as u32);
        let code = |speed| SPEEDS.to_host(speed).unwrap_or(libc::BOTHER);
        let input = if host.c_ispeed == host.c_ospeed {
            0
        } else {
            code(host.c_ispeed) << libc::IBSHIFT
        };
        host.c_cflag = host.c_cflag & !(libc::CBAUD | libc::CIBAUD) | code(host.c_ospeed) | input;
    }
}

/// The host's settings of `fd`, which is a terminal if it has any.
pub fn host_settings(fd: c_int) -> Result<termios2> {
    let mut host = termios2::zeroed();
    sys!(SYS_ioctl, fd, libc::TCGETS2, &mut host).map(|_| host)
}

extern "C" fn isatty(fd: c_int) -> c_int {
    host_settings(fd)
        .map_err(Errno::fail::<c_int>)
        .is_ok()
        .into()
}

extern "C" fn tcgetattr(fd: c_int, settings: Ptr<Settings>) -> c_int {
    status(|| settings.write(Settings::from_host(host_settings(fd)?)))
}

pub extern "C" fn tcsetattr(fd: c_int, when: c_int, settings: Ptr<Settings>) -> c_int {
    status(|| {
        let request = match when & !TCSASOFT {
            TCSANOW => libc::TCSETS2,
            TCSADRAIN => libc::TCSETSW2,
            TCSAFLUSH => libc::TCSETSF2,
            _ => return Err(INVALID),
        };
        let mut host = host_settings(fd)?;
        settings.read()?.apply_to(&mut host);
        sys!(SYS_ioctl, fd, request, &host)
    })
}

extern "C" fn tcflush(fd: c_int, queue: c_int) -> c_int {
    status(|| {
        sys!(
            SYS_ioctl,
            fd,
            libc::TCFLSH,
            QUEUES.to_host(queue).ok_or(INVALID)?
        )
    })
}

extern "C" fn tcflow(fd: c_int, action: c_int) -> c_int {
    status(|| {
        sys!(
            SYS_ioctl,
            fd,
            libc::TCXONC,
            FLOW_ACTIONS.to_host(action).ok_or(INVALID)?
        )
    })
}

extern "C" fn cfgetispeed(settings: &Settings) -> u64 {
    settings.c_ispeed
}

extern "C" fn cfgetospeed(settings: &Settings) -> u64 {
    settings.c_ospeed
}

extern "C" fn set_speed<const INPUT: bool, const OUTPUT: bool>(
    settings: &mut Settings,
    speed: u64,
) -> c_int {
    if INPUT {
        settings.c_ispeed = speed;
    }
    if OUTPUT {
        settings.c_ospeed = speed;
    }
    0
}

extern "C" fn cfmakeraw(settings: &mut Settings) {
    use libc::{
        CREAD, CS8, ECHO, ECHOE, ECHOK, ECHONL, ICANON, IEXTEN, IGNBRK, ISIG, IUTF8, IXANY, NOFLSH,
        OPOST, PARENB, PENDIN, TOSTOP,
    };
    let cleared = [
        !(IXANY | IUTF8),
        OPOST,
        PARENB,
        ECHO | ECHOE | ECHOK | ECHONL | ICANON | ISIG | IEXTEN | NOFLSH | TOSTOP | PENDIN,
    ];
    let set = [IGNBRK, 0, CS8 | CREAD, 0];
    for (index, table) in MODES.iter().enumerate() {
        let darwin = |host: u32| u64::from(table.to_darwin(host as c_int) as u32);
        settings.modes[index] =
            settings.modes[index] & !darwin(cleared[index]) | darwin(set[index]);
    }
    for (&(index, _), count) in COUNTS.iter().zip([1, 0]) {
        settings.c_cc[index] = count;
    }
}

variadic! { words: ioctl(2 + 1) => control }

extern "C" fn control(fd: c_int, request: u32, argument: Ptr<u8>) -> c_int {
    match request {
        TIOCGETA => tcgetattr(fd, argument.cast()),
        TIOCSETA => tcsetattr(fd, TCSANOW, argument.cast()),
        TIOCSETAW => tcsetattr(fd, TCSADRAIN, argument.cast()),
        TIOCSETAF => tcsetattr(fd, TCSAFLUSH, argument.cast()),
        // The argument holds `FREAD` and `FWRITE`, which equal the queues' numbers. 0 means both.
        TIOCFLUSH => tcflush(
            fd,
            argument
                .cast()
                .get()
                .filter(|&queues| queues != 0)
                .unwrap_or(3),
        ),
        TIOCPTYGNAME => ptsname_r(fd, argument, 128),
        _ => status(|| match request {
            TIOCDRAIN => sys!(SYS_ioctl, fd, libc::TCSBRK, 1),
            TIOCSTOP => sys!(SYS_ioctl, fd, libc::TCXONC, libc::TCOOFF),
            TIOCSTART => sys!(SYS_ioctl, fd, libc::TCXONC, libc::TCOON),
            // A non-zero argument would ask the host to take the terminal from another session.
            TIOCSCTTY => sys!(SYS_ioctl, fd, libc::TIOCSCTTY, 0),
            TIOCPTYGRANT => sys!(SYS_ioctl, fd, libc::TIOCGPTN, &mut 0),
            TIOCPTYUNLK => sys!(SYS_ioctl, fd, libc::TIOCSPTLCK, &0),
            // The only type that can be told is `D_TTY`.
            FIODTYPE => host_settings(fd)
                .and_then(|_| argument.cast().write(3))
                .map(|()| 0),
            _ => sys!(
                SYS_ioctl,
                fd,
                REQUESTS.to_host(request).ok_or(Errno(libc::ENOTTY))?,
                argument
            ),
        }),
    }
}

extern "C" fn posix_openpt(flags: c_int) -> c_int {
    status(|| crate::fcntl::open_file(-1, c"/dev/ptmx".into(), flags, 0))
}

extern "C" fn ptsname_r(fd: c_int, name: Ptr<u8>, room: usize) -> c_int {
    status(|| check_number(host!(ptsname_r(fd, name, room) -> c_int)))
}

/// Darwin's is a fixed length, whatever is asked for.
extern "C" fn tcsendbreak(fd: c_int) -> c_int {
    status(|| sys!(SYS_ioctl, fd, libc::TCSBRK, 0))
}

extern "C" fn ttyname_r(fd: c_int, name: Ptr<u8>, room: usize) -> c_int {
    errno::to_darwin(errno::preserved(
        || host!(ttyname_r(fd, name, room) -> c_int),
    ))
}

/// Runs an `_r` function that names a terminal into this thread's buffer.
fn terminal_name(buffer: &ThreadBuffer, find: impl FnOnce(Ptr<u8>, usize) -> c_int) -> Ptr<u8> {
    status(|| {
        let name = buffer.at_least(PATH_MAX)?;
        check_number(errno::preserved(|| find(name, PATH_MAX))).map(|()| name)
    })
}

extern "C" fn ttyname(fd: c_int) -> Ptr<u8> {
    static BUFFER: ThreadBuffer = ThreadBuffer::new();
    terminal_name(
        &BUFFER,
        |name, room| host!(ttyname_r(fd, name, room) -> c_int),
    )
}

extern "C" fn ptsname(fd: c_int) -> Ptr<u8> {
    static BUFFER: ThreadBuffer = ThreadBuffer::new();
    terminal_name(
        &BUFFER,
        |name, room| host!(ptsname_r(fd, name, room) -> c_int),
    )
}

crate::forwarded! { c_int: tcdrain, tcgetpgrp, tcsetpgrp, tcgetsid, grantpt, unlockpt, login_tty }

exports! {
    own: [
        isatty, tcgetattr, tcsetattr, tcflush, tcflow, cfgetispeed, cfgetospeed, cfmakeraw, ioctl,
        posix_openpt, ptsname_r, tcsendbreak, tcgetpgrp, tcsetpgrp, tcgetsid,
        ttyname, ttyname_r, grantpt, unlockpt, ptsname, login_tty,
    ],
    named: [
        "cfsetispeed" => set_speed::<true, false>, "cfsetospeed" => set_speed::<false, true>,
        "tcdrain" => cancellable!(tcdrain), "cfsetspeed" => set_speed::<true, true>,
    ],
}
