//! Has clang compile calls with seeded random signatures, runs them, and looks for each value where
//! [`Call`] says that it is. `CONVENTION_SEED` picks other signatures.

#[cfg(target_arch = "x86_64")]
#[path = "x86_64.rs"]
mod processor;
mod program;

use std::process::Command;
use std::{env, fs};

use objrun_arch::convention::{Call, Location, Passing};
use objrun_arch::encoding::{self, DEEPEST};
use objrun_arch::types::{Abi, Kind, Type};
use program::Program;

const CALLS: usize = 400;

fn run(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success(),
        "{command:?}: {}\n{errors}",
        output.status
    );
    String::from_utf8(output.stdout).unwrap()
}

/// The front end applies the convention, so its code for Darwin can be finished for the host.
fn output_of(source: &str, abi: Abi) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("calls.m"), source).unwrap();
    fs::write(folder.path().join("capture.S"), processor::CAPTURE).unwrap();
    let versioned = (19..30).map(|version| format!("clang-{version}"));
    let name = (versioned.chain(["clang".into()]))
        .find(|name| Command::new(name).arg("--version").output().is_ok())
        .expect("clang is installed");
    let clang = |arguments: &[&str]| {
        run(Command::new(&name)
            .current_dir(&folder)
            .args(["-w", "-fno-stack-protector"])
            .args(arguments))
    };
    let flavour = match abi {
        Abi::Darwin => processor::DARWIN_TARGET,
        Abi::Host => "-fobjc-runtime=gcc",
    };
    clang(&[flavour, "-S", "-emit-llvm", "calls.m"]);
    clang(&["calls.ll", "capture.S", "-o", "calls"]);
    run(&mut Command::new(folder.path().join("calls")))
}

fn bytes(hex: &str) -> Vec<u8> {
    let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
    (0..hex.len()).step_by(2).map(byte).collect()
}

fn value(line: &str, abi: Abi) -> (Type, Vec<u8>) {
    let [encoded, alignment, hex] = line.split(' ').collect::<Vec<_>>()[..] else {
        panic!("unexpected line {line}")
    };
    let parsed = encoding::parse(program::with_vectors(encoded).as_bytes(), abi).expect(line);
    let layout = (hex.len() / 2, alignment.parse().unwrap());
    assert_eq!((parsed.size, parsed.alignment), layout, "{encoded}");
    (parsed, bytes(hex))
}

/// Whether every byte but padding was seen at its place.
fn is_at(passing: &Passing, of_type: &Type, value: &[u8], seen: &[u8]) -> bool {
    let seen_at = |location, offset| seen[processor::offset_of(location) + offset];
    let byte = |at: usize| match passing {
        Passing::Indirect(location) => {
            (*location == processor::RESULT_ADDRESS).then(|| seen_at(Location::Stack(0), at))
        }
        Passing::Direct(pieces) => (pieces.iter())
            .find(|piece| (piece.offset..piece.offset + piece.size).contains(&at))
            .map(|piece| seen_at(piece.location, at - piece.offset)),
    };
    let mut is_there = true;
    of_type.visit_scalars(&mut |scalar, range| {
        let count = match scalar.kind {
            Kind::LongDouble => processor::LONG_DOUBLE_BYTES,
            _ => range.len(),
        };
        is_there &= range.take(count).all(|at| byte(at) == Some(value[at]));
    });
    is_there
}

fn compare_with_clang(abi: Abi) {
    let seed = env::var("CONVENTION_SEED").map_or(1, |seed| seed.parse().unwrap());
    let program = Program::new(abi, seed, CALLS);
    let output = output_of(&program.text, abi);
    let (mut lines, mut faults) = (output.lines(), Vec::new());
    for (count, named) in program.calls {
        let described: Vec<&str> = lines.by_ref().take(1 + count).collect();
        let (types, values): (Vec<_>, Vec<_>) =
            described.iter().map(|line| value(line, abi)).unzip();
        let [on_entry, on_return] = [(); 2].map(|()| bytes(lines.next().unwrap()));
        let call = Call::variadic(abi, &types[0], &types[1..=named], &types[1 + named..]);
        let arguments = call.arguments.iter().map(|passing| (passing, &on_entry));
        let places: Vec<_> = [(&call.result, &on_return)]
            .into_iter()
            .chain(arguments)
            .collect();
        let is_wrong = |&n: &usize| !is_at(places[n].0, &types[n], &values[n], places[n].1);
        if let Some(n) = (0..=count).find(is_wrong) {
            let signature: Vec<_> = described
                .iter()
                .flat_map(|line| line.split(' ').next())
                .collect();
            faults.push(format!(
                "{n} of {:?} is not {:?}",
                &signature[..=n],
                places[n].0
            ));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_host_passes_values_where_predicted() {
    compare_with_clang(Abi::Host);
}

#[test]
fn darwin_passes_values_where_predicted() {
    compare_with_clang(Abi::Darwin);
}

#[test]
fn an_array_argument_is_a_pointer() {
    let [array, pointer] =
        ["v@:[9d]i", "v24@0:8^d16i20"].map(|text| Call::of_signature(Abi::Darwin, text.as_bytes()));
    assert_eq!(array.unwrap(), pointer.unwrap());
}

#[test]
fn nesting_has_a_limit() {
    let nested = |depth| format!("{}i{}", "{a=".repeat(depth), "}".repeat(depth));
    let size =
        |depth| encoding::parse(nested(depth).as_bytes(), Abi::Host).map(|parsed| parsed.size);
    assert_eq!([size(DEEPEST), size(DEEPEST + 1)], [Some(4), None]);
}

#[test]
fn damaged_signatures_are_placed_or_refused() {
    let parts = [
        "{a=",
        "(",
        "}",
        ")",
        "[",
        "]",
        "![",
        ",",
        "j",
        "b",
        "^",
        "\"",
        "i",
        "D",
        "f",
        "v",
        "0",
        "3",
        "999999999999999999",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let text: String = (0..random.usize(..12))
            .map(|_| parts[random.usize(..parts.len())])
            .collect();
        if let Some(call) = Call::of_signature(Abi::Darwin, text.as_bytes()) {
            assert_eq!(
                1 + call.arguments.len(),
                encoding::signature_tails(text.as_bytes()).count()
            );
        }
    }
}
