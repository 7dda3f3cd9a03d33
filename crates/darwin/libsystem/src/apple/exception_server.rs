//! `exc_server`, which unpacks an exception for the program's `catch_exception_raise` functions.
//!
//! It serves the requests with 32-bit codes. As on a Mac, a program brings its own `mach_exc_server`.

use super::exception::{EXCEPTION_DEFAULT, EXCEPTION_STATE, EXCEPTION_STATE_IDENTITY, NARROW_IDS};
use super::header::{HEADER_WORDS, Header, Reply};
use super::port::{BAD_ARGUMENTS, BAD_ID, FAILURE, Outcome, Port, SUCCESS, Status};
use crate::arch::registers::Flavor;
use crate::host::Argument;
use crate::prelude::*;

/// Calls one of the three functions, whose arguments are all integers or pointers.
fn call(name: &CStr, arguments: impl Iterator<Item = usize>) -> Outcome {
    type W = usize;
    type Catcher = extern "C-unwind" fn(W, W, W, W, W, W, W, W, W, W, W) -> Status;
    let function = crate::launch::get()
        .and_then(|launch| (launch.find_in_program)(name))
        .ok_or(FAILURE)?;
    // SAFETY: the program defines it with MIG's arguments, and ignores any after those.
    let function = unsafe { std::mem::transmute::<usize, Catcher>(function) };
    let mut all = [0; 11];
    all.iter_mut()
        .zip(arguments)
        .for_each(|(slot, word)| *slot = word);
    let [a, b, c, d, e, f, g, h, i, j, k] = all;
    match function(a, b, c, d, e, f, g, h, i, j, k) {
        SUCCESS => Ok(()),
        error => Err(error),
    }
}

/// Gives how many words it has added to the reply at `results`.
fn serve(kind: u32, port: Port, body: &[u32], results: Ptr<u32>) -> Outcome<usize> {
    let (identity, rest) = match *body {
        _ if kind == EXCEPTION_STATE => (None, body),
        [2, thread, _, _, task, _, _, ref rest @ ..] => (Some([thread.word(), task.word()]), rest),
        _ => return Err(BAD_ARGUMENTS),
    };
    let [_, _, exception, count, ref rest @ ..] = *rest else {
        return Err(BAD_ARGUMENTS);
    };
    let (codes, rest) = rest.split_at_checked(count as usize).ok_or(BAD_ARGUMENTS)?;
    let common = [port.word()]
        .into_iter()
        .chain(identity.into_iter().flatten());
    let common = common.chain([exception.word(), codes.word(), count.word()]);
    if kind == EXCEPTION_DEFAULT {
        return call(c"catch_exception_raise", common).map(|()| 0);
    }
    let [flavor, length, ref old @ ..] = *rest else {
        return Err(BAD_ARGUMENTS);
    };
    let old = old.get(..length as usize).ok_or(BAD_ARGUMENTS)?;
    // The reply has a flavor, a length and the state, which the function fills in place.
    results.copy_from(&[flavor, Flavor::LONGEST as u32]);
    let states = [
        results.word(),
        old.word(),
        length.word(),
        results.at(2).word(),
        results.at(1).word(),
    ];
    let name = match kind {
        EXCEPTION_STATE => c"catch_exception_raise_state",
        _ => c"catch_exception_raise_state_identity",
    };
    call(name, common.chain(states))?;
    Ok(2 + results.at(1).get().unwrap_or(0) as usize)
}

extern "C-unwind" fn exc_server(request: Ptr<Header>, reply: Ptr<Reply>) -> u32 {
    let header = request.get().unwrap_or_default();
    let kind = header.msgh_id.wrapping_sub(NARROW_IDS);
    let is_known = (EXCEPTION_DEFAULT..=EXCEPTION_STATE_IDENTITY).contains(&kind);
    let body = request.at(1).cast();
    let body = body.slice((header.msgh_size as usize / 4).saturating_sub(HEADER_WORDS));
    let served = if is_known {
        serve(kind, header.msgh_local_port, body, reply.at(1).cast())
    } else {
        Err(BAD_ID)
    };
    let mut start = Reply::to(&header, served.err().unwrap_or(SUCCESS));
    start.header.msgh_size += 4 * served.unwrap_or(0) as u32;
    reply.set(start);
    is_known.into()
}

exports! {
    own: [exc_server],
}
