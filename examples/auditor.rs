//! Audits a record with no server: `cargo run --example auditor -- RECORD [TRUSTED_KEY]...`.

use std::error::Error;
use std::process::ExitCode;

use obousan_mekuri::{PublicKey, Record, Verdict, audit};

fn main() -> ExitCode {
    match judge() {
        Ok(Verdict::Verified) => ExitCode::SUCCESS,
        Ok(_) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("no verdict: {error}");
            ExitCode::from(2)
        }
    }
}

fn judge() -> Result<Verdict, Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let record = Record::parse(std::fs::read(arguments.next().ok_or("give a record's file")?)?)?;
    let trusted: Vec<PublicKey> = arguments.map(|key| key.parse()).collect::<Result<_, _>>()?;

    let audit = audit(&record, &trusted, None);
    match (audit.fault, audit.signed_by) {
        (Some(fault), _) => {
            println!("{}: a {} fault at event {}: {}", audit.verdict, fault.code, fault.seq, fault.detail)
        }
        (None, Some(key)) => println!("{}: signed by {key}", audit.verdict),
        (None, None) => println!("{}: unsigned", audit.verdict),
    }
    Ok(audit.verdict)
}
