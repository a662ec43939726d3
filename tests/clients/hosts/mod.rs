//! Builds a program beside an export, and runs it wherever people run that language.
//!
//! `MANJA_HOSTS=Mono,Chromium` leaves out the other hosts.

mod chromium;

use std::cell::LazyCell;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};

use manja_wire::export::Protocol;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    TypeScript,
    CSharp,
    Python,
}

pub const LANGUAGES: [Language; 3] = [Language::TypeScript, Language::CSharp, Language::Python];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Host {
    /// It runs what `tsc` wrote.
    Node,
    /// It runs the TypeScript itself.
    StrippingNode,
    Chromium,
    DotNet,
    Mono,
    /// It inlines nothing, and computes with floats as doubles.
    PlainMono,
    Python,
}

const HOSTS: [(Host, Language); 7] = [
    (Host::Node, Language::TypeScript),
    (Host::StrippingNode, Language::TypeScript),
    (Host::Chromium, Language::TypeScript),
    (Host::DotNet, Language::CSharp),
    (Host::Mono, Language::CSharp),
    (Host::PlainMono, Language::CSharp),
    (Host::Python, Language::Python),
];

impl Host {
    fn named(name: &str) -> Self {
        let found = HOSTS.iter().find(|(host, _)| format!("{host:?}") == name);
        found.unwrap_or_else(|| panic!("`{name}` is none of {:?}", HOSTS.map(|(host, _)| host))).0
    }

    /// Whether it is another host with other settings. To save time, it gets only the start of a long input.
    pub fn is_variant(self) -> bool {
        matches!(self, Self::StrippingNode | Self::PlainMono)
    }

    fn is_chosen(self) -> bool {
        std::env::var("MANJA_HOSTS")
            .map_or(true, |names| names.split(',').any(|name| Self::named(name) == self))
    }
}

impl Language {
    pub fn hosts(self) -> Vec<Host> {
        let own = HOSTS.iter().filter(|&&(host, language)| language == self && host.is_chosen());
        own.map(|&(host, _)| host).collect()
    }

    pub fn export(self, protocol: &Protocol) -> Result<String, manja_wire::export::Error> {
        match self {
            Self::TypeScript => protocol.typescript(),
            Self::CSharp => protocol.csharp(),
            Self::Python => protocol.python(),
        }
    }
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn in_tests(path: &str) -> PathBuf {
    in_repository("tests/clients").join(path)
}

/// A path under the folder that `.ci/install` fills.
fn tool(path: &str) -> PathBuf {
    let usual = || std::env::home_dir().unwrap().join(".cache/manja-wire");
    std::env::var_os("TOOLS").map_or_else(usual, PathBuf::from).join(path)
}

fn node() -> Command {
    let mut node = Command::new(tool("node/bin/node"));
    node.env("NODE_PATH", tool("node/lib/node_modules"));
    node
}

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [printed, complaint] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{command:?}: {complaint:.6000}\n{printed:.6000}");
    printed.into()
}

/// Makes a folder for `purpose`, and in it the export: `deep.ts`, `Deep.cs` or `deep.py`.
fn write_export(language: Language, protocol: &Protocol, purpose: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join("clients")
        .join(purpose.replace(['.', '/'], "-"));
    let export = folder.join(match language {
        Language::TypeScript => "deep.ts",
        Language::CSharp => "Deep.cs",
        Language::Python => "deep.py",
    });
    fs::create_dir_all(&folder).unwrap();
    fs::write(&export, language.export(protocol).unwrap()).unwrap();
    export
}

/// One export and one program, built.
pub struct Program {
    folder: PathBuf,
    file_name: String,
}

impl Program {
    /// `source` is a path under `tests/clients`.
    pub fn build(language: Language, protocol: &Protocol, source: &str) -> Self {
        let export = write_export(language, protocol, source);
        let (folder, source) = (export.parent().unwrap(), in_tests(source));
        let (script, framework) = match language {
            Language::TypeScript => {
                fs::copy(in_tests("hosts/node.ts"), folder.join("host.ts")).unwrap();
                (".ci/typescript", None)
            }
            Language::CSharp => (".ci/csharp", Some("netstandard2.1")),
            Language::Python => (".ci/python", None),
        };
        output(Command::new(in_repository(script)).args([&export, &source]).args(framework));
        let file_name = source.file_name().unwrap().to_str().unwrap().into();
        Self { folder: folder.into(), file_name }
    }

    /// What it prints.
    pub fn run(&self, host: Host, input: &str) -> String {
        static RUNS: AtomicU32 = AtomicU32::new(0);
        let path = self.folder.join(format!("input-{}", RUNS.fetch_add(1, Ordering::Relaxed)));
        fs::write(&path, input).unwrap();
        let mono = || Command::new(tool("mono/bin/mono"));
        let (mut command, arguments) = match host {
            Host::Chromium => return chromium::run(&self.folder.join(&self.file_name), &path),
            Host::Node | Host::DotNet | Host::Python => {
                (Command::new(self.folder.join("run")), vec![])
            }
            Host::StrippingNode => (node(), vec![&*self.file_name]),
            Host::Mono => (mono(), vec!["built/program.dll"]),
            Host::PlainMono => (mono(), vec!["--optimize=-inline,-float32", "built/program.dll"]),
        };
        output(command.args(arguments).current_dir(&self.folder).stdin(File::open(path).unwrap()))
    }
}

/// Asserts that a program prints only `done` on each host. Such programs print each check that fails.
pub fn assert_passes(language: Language, protocol: &Protocol, source: &str, input: &str) {
    let program = LazyCell::new(|| Program::build(language, protocol, source));
    for host in language.hosts() {
        assert_eq!(program.run(host, input), "done\n", "{host:?}");
    }
}

/// Asserts that an export and a program compile on each TypeScript, with the settings of a new web project.
pub fn assert_compiles_for_the_web(protocol: &Protocol, source: &str) {
    const SETTINGS: &str = "--strict --verbatimModuleSyntax --isolatedModules --noUnusedLocals \
        --noUnusedParameters --noFallthroughCasesInSwitch --target es2020 --lib es2020,dom \
        --module esnext --moduleResolution bundler --typeRoots none --skipLibCheck --noEmit";
    let export = write_export(Language::TypeScript, protocol, &format!("web/{source}"));
    let folder = export.parent().unwrap();
    fs::copy(in_tests(source), folder.join("program.ts")).unwrap();
    let erasable = Some("--erasableSyntaxOnly");
    for (prefix, more) in [("typescript-5.4", None), ("node", erasable), ("typescript-7", erasable)]
    {
        let arguments = SETTINGS.split(' ').chain(more).chain(["program.ts"]);
        output(node().arg(tool(prefix).join("bin/tsc")).args(arguments).current_dir(folder));
    }
}
