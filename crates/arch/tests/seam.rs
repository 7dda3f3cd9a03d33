//! Keeps what depends on the processor inside `arch` folders, by reading every crate's source.

use std::path::Path;

use regex_lite::Regex;
use walkdir::WalkDir;

/// The system calls that the libc crate has for x86-64 and not for aarch64.
const NOT_PORTABLE: &str = "_sysctl access afs_syscall alarm arch_prctl chmod chown creat create_module dup2 \
    epoll_create epoll_ctl_old epoll_wait epoll_wait_old eventfd fork futimesat \
    get_kernel_syms get_thread_area getdents getpgrp getpmsg getrlimit inotify_init \
    ioperm iopl lchown link lstat mkdir mknod modify_ldt open pause pipe poll putpmsg \
    query_module readlink rename renameat rmdir security select set_thread_area \
    setrlimit signalfd stat symlink sync_file_range sysfs time tuxcall unlink uselib \
    ustat utime utimes vfork vserver";

const PAGE: &str =
    r"\b(4_?09[56]|16_?38[34]|0x[14]000|0x3?(?i:fff)|(4|16) << 10|2 << 20)(_?[ui]\w+)?\b";

struct Rule {
    subject: &'static str,
    pattern: Regex,
    /// Parts of the paths where such text describes a file format, and so is data.
    exempt: &'static [&'static str],
}

fn rules() -> Vec<Rule> {
    let rule = |subject, pattern: &str, exempt| Rule {
        subject,
        pattern: Regex::new(pattern).unwrap(),
        exempt,
    };
    vec![
        // A naked function's body is `naked_asm!`, so outside `arch` it can only be one of its macros.
        rule("assembly", r"\b(naked_|global_)?asm\b *[!,;}]|\.cfi_", &[]),
        rule(
            "a test of the processor",
            r"target_arch|target_feature|_feature_detected|\b(std|core)::arch\b|consts::ARCH",
            &[],
        ),
        rule(
            "a register",
            r"(^|[^\w-])(r[a-d]x|e[a-d]x *,|r[sd]i|r[sb]p|rip|r(8|9|1[0-5])|[xyz]mm\d+|mxcsr|[fg]s:[\[\d]|tpidr\w+|gregs|fpregs|REG_R([A-D]X|[SD]I|[SBI]P|\d+))(\b|$)",
            &[],
        ),
        rule(
            "a system call's number",
            r"\b(syscall|system_call|sys!|kernel!)\(\s*\d+\s*[,)]($|[^ ]| [^=])|const (SYS|__NR)_\w+:",
            &[],
        ),
        rule(
            "a system call that aarch64 lacks",
            &format!(r"\bSYS_({})\b", NOT_PORTABLE.replace(' ', "|")),
            &[],
        ),
        rule(
            "a page size",
            &format!(
                r"(?i:page).*{PAGE}|{PAGE}.*(?i:page)|(multiple_of\(|align\(|div_ceil\(|% |& !\(?){PAGE}"
            ),
            // A code signature hashes 4 KiB at a time on every processor.
            &["driver/src/load_commands.rs"],
        ),
        rule(
            "the processor that objrun runs",
            r#"x86_64-(apple|linux|unknown)|"x86_64"|(Arch::|CPU_TYPE_|EM_)X86_64"#,
            &[
                "/image/",
                "/explain/",
                "/tests/",
                "/fuzz/",
                "driver/src/merge/",
                "libsystem/src/apple/architectures.rs",
                "objrun/src/cli.rs",
            ],
        ),
    ]
}

/// A line for each thing in a Rust file that belongs in an `arch` folder.
fn faults(rules: &[Rule], path: &str, text: &str) -> Vec<String> {
    let applies = |rule: &&Rule| !rule.exempt.iter().any(|part| path.contains(part));
    let code = (1..).zip(text.lines().map(str::trim));
    let code = code.filter(|(_, line)| !line.starts_with("//"));
    let mut found = Vec::new();
    for rule in rules.iter().filter(applies) {
        for (number, line) in code.clone().filter(|(_, line)| rule.pattern.is_match(line)) {
            found.push(format!("{path}:{number}: {}: {line}", rule.subject));
        }
    }
    found
}

#[test]
fn only_arch_folders_know_the_processor() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let (rules, mut found, mut read) = (rules(), Vec::new(), 0);
    let entries = WalkDir::new(crates).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| {
        !["arch", "target"]
            .iter()
            .any(|name| entry.file_name() == *name)
    }) {
        let file = entry.unwrap().into_path();
        let path = format!("crates/{}", file.strip_prefix(crates).unwrap().display());
        match file.extension().and_then(|extension| extension.to_str()) {
            Some("rs") => {
                found.extend(faults(
                    &rules,
                    &path,
                    &std::fs::read_to_string(&file).unwrap(),
                ));
                read += 1;
            }
            Some("s" | "S") if path.contains("/src/") => found.push(format!("{path}: assembly")),
            _ => {}
        }
    }
    assert!(
        read > 100,
        "only {read} files are under {}",
        crates.display()
    );
    assert!(
        found.is_empty(),
        "these belong in an `arch` folder:\n{}",
        found.join("\n")
    );
}

#[test]
fn each_rule_finds_its_fault_and_no_other() {
    let rules = rules();
    let count = |line| faults(&rules, "crates/any/src/lib.rs", line).len();
    for line in [
        r#"unsafe { asm!("nop") }"#,
        r#"naked_asm!("ret")"#,
        r#"#[cfg(target_arch = "aarch64")]"#,
        r#"let text = "leaq names(%rip), %rsi";"#,
        "context.gregs[16]",
        "libc::syscall(186)",
        "sys!(SYS_dup2, from, to)",
        "const PAGE: usize = 0x1000;",
        "size.next_multiple_of(4096)",
        "address & !0xfff",
        r#"clang.arg("--target=x86_64-apple-macos")"#,
    ] {
        assert_eq!(count(line), 1, "{line}");
    }
    for line in [
        "// The stub leaves it in rax.",
        "sys!(SYS_openat, folder, path)",
        "const PATH_MAX: usize = 4096;",
        "variadic! { syscall(1) => call_by_number }",
        r#"option == "--rsp-quoting=windows""#,
    ] {
        assert_eq!(count(line), 0, "{line}");
    }
}
