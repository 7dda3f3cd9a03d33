//! The `exec` family. A Mach-O program, or a script whose interpreter is one, is started through
//! objrun's own executable.

use std::convert::Infallible;

use objrun_relay::script::{Head, Script};

use crate::apart::keeping_locks;
use crate::errno::WRONG_ARCHITECTURE;
use crate::prelude::*;
use crate::stdlib::environment::environment_variable;
pub use crate::stdlib::environment::list as environment;

pub const DEFAULT_PATH: &CStr = c"/usr/bin:/bin:/usr/sbin:/sbin";
const NOT_EXECUTABLE: Errno = Errno(libc::ENOEXEC);
/// The words that may go before the program's own, with the list's terminator.
const EXTRA_WORDS: usize = 10;

/// None unless the file may be executed. One that may not also be read has an empty head.
fn read_head(path: Text) -> Result<Option<Head>> {
    let path = path.required()?;
    errno::preserved(|| keeping_locks(|| Ok(objrun_relay::read_head(path))))
}

/// Fails unless the file is Mach-O with code that objrun runs.
fn require_macho(head: &Head) -> Result<()> {
    match objrun_image::has_code_for(head, objrun_image::Arch::RUNNABLE) {
        Some(true) => Ok(()),
        Some(false) => Err(WRONG_ARCHITECTURE),
        None => Err(NOT_EXECUTABLE),
    }
}

/// A program to start. All memory is allocated first, so a spawned child can run [`Self::execute`].
pub struct Command {
    /// Where the program may be, in order.
    candidates: Vec<CString>,
    /// Whether this is `execvp`, which hands a file that is no program to the shell.
    searches: bool,
    arguments: Ptr<Text>,
    environment: Ptr<Text>,
    words: Vec<Text>,
    /// The environment, if the program is a Linux shell or the like.
    relayed: Option<super::relay::Extended>,
}

impl Command {
    /// With a `search_path`, a plain name is looked for in its folders.
    pub fn new(
        program: Text,
        search_path: Option<Text>,
        arguments: Ptr<Text>,
        environment: Ptr<Text>,
    ) -> Result<Self> {
        let name = program.required()?.to_bytes();
        let candidates = match search_path {
            Some(path) if !name.is_empty() && !name.contains(&b'/') => {
                let folders = path
                    .get()
                    .unwrap_or(DEFAULT_PATH)
                    .to_bytes()
                    .split(|&byte| byte == b':');
                folders
                    .map(|folder| {
                        joined(&[if folder.is_empty() { b"." } else { folder }, b"/", name])
                    })
                    .collect()
            }
            _ => vec![joined(&[name])],
        };
        let words =
            Vec::with_capacity(arguments.list().len() + size_of::<Head>() / 2 + EXTRA_WORDS);
        Ok(Self {
            relayed: super::relay::extend(&candidates, environment),
            candidates,
            searches: search_path.is_some(),
            arguments,
            environment,
            words,
        })
    }

    /// Becomes the program, or gives the reason why not.
    pub fn execute(&mut self) -> Errno {
        let mut reason = Errno(libc::ENOENT);
        for index in 0..self.candidates.len() {
            let Err(error) = self.execute_file(self.candidates[index].as_c_str().into());
            match error.0 {
                _ if self.candidates.len() == 1 => return error,
                libc::EACCES => reason = error,
                libc::ENOENT | libc::ENOTDIR | libc::ELOOP | libc::ENAMETOOLONG => {}
                _ => return error,
            }
        }
        reason
    }

    fn execute_file(&mut self, path: Text) -> Result<Infallible> {
        let mut head = read_head(path)?.unwrap_or([0; _]);
        let as_macho = require_macho(&head);
        let script = Script::parse(&mut head);
        if script.is_none_or(|script| script.suits_linux) {
            match sys!(SYS_execve, path, self.arguments, self.linux_environment()) {
                Err(NOT_EXECUTABLE) | Ok(_) => {}
                Err(error) => return Err(error),
            }
        }
        self.words.clear();
        if let Some(script) = script {
            return self.execute_script(script, path);
        }
        let environment = self.environment;
        if as_macho == Err(NOT_EXECUTABLE) && self.searches {
            self.words.extend([c"sh".into(), path]);
            return self.execute_words(c"/bin/sh", environment);
        }
        as_macho?;
        let name = self.arguments.list().first().copied();
        self.words.extend(launcher(path, name.unwrap_or(path)));
        self.execute_words(OBJRUN, environment)
    }

    fn execute_script(&mut self, script: Script, path: Text) -> Result<Infallible> {
        let interpreter = Text::from(script.interpreter);
        let head = read_head(interpreter)?;
        let (program, environment) =
            match head.map_or(Err(NOT_EXECUTABLE), |head| require_macho(&head)) {
                Ok(()) => {
                    self.words.extend(launcher(interpreter, interpreter));
                    (OBJRUN, self.environment)
                }
                Err(NOT_EXECUTABLE) => {
                    self.words.push(interpreter);
                    (script.interpreter, self.linux_environment())
                }
                Err(error) => return Err(error),
            };
        self.words
            .extend(script.arguments().map(Text::from).chain([path]));
        self.execute_words(program, environment)
    }

    fn linux_environment(&mut self) -> Ptr<Text> {
        let relayed = self.relayed.as_mut();
        relayed.map_or(self.environment, |it| Ptr::array(&mut it.list))
    }

    /// Runs `program` with the words so far, and then the caller's arguments after the first.
    fn execute_words(&mut self, program: &CStr, environment: Ptr<Text>) -> Result<Infallible> {
        self.words
            .extend(self.arguments.list().iter().skip(1).chain([&Text::NULL]));
        sys!(SYS_execve, program, &self.words[..], environment).and(Err(NOT_EXECUTABLE))
    }
}

const OBJRUN: &CStr = c"/proc/self/exe";

/// The words that make objrun run the Mach-O file `path` under the name `name`.
fn launcher(path: Text, name: Text) -> [Text; 6] {
    [
        c"objrun".into(),
        c"run".into(),
        c"--argv0".into(),
        name,
        c"--".into(),
        path,
    ]
}

pub fn search_path() -> Option<Text> {
    Some(environment_variable(c"PATH"))
}

fn execute(
    program: Text,
    search_path: Option<Text>,
    arguments: Ptr<Text>,
    environment: Ptr<Text>,
) -> c_int {
    Command::new(program, search_path, arguments, environment)
        .map_or_else(
            |error| error,
            |mut command| crate::signal::action::while_unwatched(|| command.execute()),
        )
        .fail()
}

extern "C" fn execve(program: Text, arguments: Ptr<Text>, environment: Ptr<Text>) -> c_int {
    execute(program, None, arguments, environment)
}

extern "C" fn execv(program: Text, arguments: Ptr<Text>) -> c_int {
    execve(program, arguments, environment())
}

extern "C" fn execvp(program: Text, arguments: Ptr<Text>) -> c_int {
    execute(program, search_path(), arguments, environment())
}

extern "C" fn execvp_in(program: Text, path: Text, arguments: Ptr<Text>) -> c_int {
    execute(program, Some(path), arguments, environment())
}

/// The arguments of an `execl` call, with their terminator.
fn listed(first: Text, list: &mut Arguments) -> Vec<Text> {
    let words = [first]
        .into_iter()
        .chain(std::iter::repeat_with(|| list.text()));
    let words = words.take_while(|word| !word.is_null());
    words.chain([Text::NULL]).collect()
}

extern "C" fn execute_listed(program: Text, first: Text, list: VaListParameter) -> c_int {
    execv(program, Ptr::array(&mut listed(first, list)))
}

extern "C" fn search_listed(program: Text, first: Text, list: VaListParameter) -> c_int {
    execvp(program, Ptr::array(&mut listed(first, list)))
}

extern "C" fn execute_listed_in(program: Text, first: Text, list: VaListParameter) -> c_int {
    execve(
        program,
        Ptr::array(&mut listed(first, list)),
        list.pointer(),
    )
}

variadic! { execl(2) => execute_listed, execlp(2) => search_listed, execle(2) => execute_listed_in }

exports! {
    own: [execve, execv, execvp, execl, execlp, execle],
    named: ["execvP" => execvp_in],
}
