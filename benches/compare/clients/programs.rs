//! Builds a program of `benches/clients` with an export, and runs it on packets.

use std::env;
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;

use manja_wire::export::Protocol;

use crate::Outcome;
use crate::tools::{repository, run, scratch};

#[derive(Clone, Copy, Debug)]
pub enum Host {
    DotNet,
    Mono,
    Node,
    Python,
}

impl Host {
    /// `.ci/install` chooses these versions.
    pub fn title(self) -> &'static str {
        match self {
            Self::DotNet => "C#, .NET 8",
            Self::Mono => "C#, Mono 6.12",
            Self::Node => "TypeScript, Node 24",
            Self::Python => "Python 3.10",
        }
    }

    /// Gives the program one packet a line, in hex, and returns what it printed.
    pub fn run(self, program: &str, protocol: &Protocol, packets: &[Vec<u8>]) -> Outcome<String> {
        let (script, export, text) = match self {
            Self::DotNet | Self::Mono => ("csharp", "Game.cs", protocol.csharp()?),
            Self::Node => ("typescript", "game.ts", protocol.typescript()?),
            Self::Python => ("python", "game.py", protocol.python()?),
        };
        let folder = scratch("clients").join(program).join(format!("{self:?}"));
        fs::create_dir_all(&folder)?;
        fs::write(folder.join(export), text)?;
        let lines: Vec<_> = packets.iter().map(|packet| to_hex(packet)).collect();
        fs::write(folder.join("packets"), lines.join("\n"))?;

        let mut build = Command::new(repository(".ci").join(script));
        build.args([folder.join(export), repository("benches/clients").join(program)]);
        let mut command = Command::new(folder.join("run"));
        if let Self::Mono = self {
            build.arg("netstandard2.1");
            command = Command::new(installed_tools()?.join("mono/bin/mono"));
            command.arg(folder.join("built/program.dll"));
        }
        run(&mut build)?;
        run(command.stdin(File::open(folder.join("packets"))?))
    }
}

pub fn to_hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The folder that the scripts in `.ci` use.
fn installed_tools() -> Outcome<PathBuf> {
    match env::var_os("TOOLS") {
        Some(folder) => Ok(folder.into()),
        None => Ok(PathBuf::from(env::var("HOME")?).join(".cache/manja-wire")),
    }
}
