//! `<sys/shm.h>`, `<sys/sem.h>` and `<sys/msg.h>`: System V's shared memory, semaphores and messages.

use crate::prelude::*;

darwin! { c_int: IPC_RMID = 0, IPC_STAT = 2 }

/// The commands of `semctl` whose argument is the same.
const SEMAPHORE_COMMANDS: Values = Values(rows! {
    IPC_RMID = 0, GETNCNT = 3, GETPID = 4, GETVAL = 5, GETALL = 6, GETZCNT = 7, SETVAL = 8, SETALL = 9,
});

#[repr(C)]
#[derive(Clone, Copy)]
struct Permissions {
    /// The owner's user and group, and then the creator's.
    ids: [u32; 4],
    mode: u16,
    _seq: u16,
    _key: c_int,
}
layout! { Permissions = "struct ipc_perm", 24, mode @ 16, _key @ 20 }

impl From<libc::ipc_perm> for Permissions {
    fn from(host: libc::ipc_perm) -> Self {
        Self {
            ids: [host.uid, host.gid, host.cuid, host.cgid],
            mode: host.mode,
            _seq: host.__seq,
            _key: host.__key,
        }
    }
}

#[repr(C, packed(4))]
struct Segment {
    shm_perm: Permissions,
    shm_segsz: usize,
    shm_lpid: c_int,
    shm_cpid: c_int,
    shm_nattch: u16,
    times: [i64; 3],
    shm_internal: usize,
}
layout! { Segment = "struct shmid_ds", 76, shm_segsz @ 24, shm_nattch @ 40, shm_internal @ 68 }

#[repr(C, packed(4))]
struct Semaphores {
    sem_perm: Permissions,
    sem_base: c_int,
    sem_nsems: u16,
    sem_otime: i64,
    sem_pad1: c_int,
    sem_ctime: i64,
    padding: [c_int; 5],
}
layout! { Semaphores = "struct semid_ds", 72, sem_nsems @ 28, sem_otime @ 32, sem_ctime @ 44 }

#[repr(C, packed(4))]
struct Messages {
    msg_perm: Permissions,
    first_and_last: [c_int; 2],
    msg_cbytes: u64,
    msg_qnum: u64,
    msg_qbytes: u64,
    msg_lspid: c_int,
    msg_lrpid: c_int,
    msg_stime: i64,
    msg_pad1: c_int,
    msg_rtime: i64,
    msg_pad2: c_int,
    msg_ctime: i64,
    padding: [c_int; 5],
}
layout! { Messages = "struct msqid_ds", 116, msg_qnum @ 40, msg_lspid @ 56, msg_rtime @ 76, msg_ctime @ 88 }
zeroed!(libc::shmid_ds, libc::semid_ds, libc::msqid_ds, Messages);

extern "C" fn msgctl(id: c_int, command: c_int, into: Ptr<Messages>) -> c_int {
    status(|| {
        require(command == IPC_RMID || command == IPC_STAT, libc::ENOTSUP)?;
        let mut host = libc::msqid_ds::zeroed();
        sys!(SYS_msgctl, id, command, &mut host)?;
        if command == IPC_RMID {
            return Ok(());
        }
        into.write(Messages {
            msg_perm: host.msg_perm.into(),
            msg_cbytes: host.__msg_cbytes,
            msg_qnum: host.msg_qnum,
            msg_qbytes: host.msg_qbytes,
            msg_lspid: host.msg_lspid,
            msg_lrpid: host.msg_lrpid,
            msg_stime: host.msg_stime,
            msg_rtime: host.msg_rtime,
            msg_ctime: host.msg_ctime,
            ..Messages::zeroed()
        })
    })
}

extern "C" fn shmctl(id: c_int, command: c_int, into: Ptr<Segment>) -> c_int {
    status(|| {
        require(command == IPC_RMID || command == IPC_STAT, libc::ENOTSUP)?;
        let mut host = libc::shmid_ds::zeroed();
        sys!(SYS_shmctl, id, command, &mut host)?;
        if command == IPC_RMID {
            return Ok(());
        }
        into.write(Segment {
            shm_perm: host.shm_perm.into(),
            shm_segsz: host.shm_segsz,
            shm_lpid: host.shm_lpid,
            shm_cpid: host.shm_cpid,
            shm_nattch: host.shm_nattch.try_into().unwrap_or(u16::MAX),
            times: [host.shm_atime, host.shm_dtime, host.shm_ctime],
            shm_internal: 0,
        })
    })
}

variadic! { semctl(3) => control_semaphores }

extern "C" fn control_semaphores(
    id: c_int,
    index: c_int,
    command: c_int,
    list: VaListParameter,
) -> c_int {
    let argument = list.pointer::<Semaphores>();
    status(|| {
        if command != IPC_STAT {
            return sys!(
                SYS_semctl,
                id,
                index,
                SEMAPHORE_COMMANDS.to_host(command).ok_or(UNSUPPORTED)?,
                argument
            );
        }
        let mut host = libc::semid_ds::zeroed();
        sys!(SYS_semctl, id, index, command, &mut host)?;
        let libc::semid_ds {
            sem_otime,
            sem_ctime,
            ..
        } = host;
        let (sem_perm, sem_nsems) = (host.sem_perm.into(), host.sem_nsems as u16);
        argument
            .write(Semaphores {
                sem_perm,
                sem_base: 0,
                sem_nsems,
                sem_otime,
                sem_pad1: 0,
                sem_ctime,
                padding: [0; _],
            })
            .map(|()| 0)
    })
}

exports! {
    own: [shmctl, semctl, msgctl],
    named: [
        "msgget" => kernel!(SYS_msgget), "msgsnd" => cancellable!(kernel!(SYS_msgsnd)), "msgrcv" => cancellable!(kernel!(SYS_msgrcv)),
        "shmget" => kernel!(SYS_shmget), "shmat" => kernel!(SYS_shmat), "shmdt" => kernel!(SYS_shmdt),
        "semget" => kernel!(SYS_semget), "semop" => kernel!(SYS_semop),
    ],
}
