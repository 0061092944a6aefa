//! The game's core as a WebAssembly module, for the checker's page. `core.js` is the other side.
//!
//! The page writes bytes into each [`slot`], calls [`answer`], and reads JSON from [`answer_start`].

#![allow(unsafe_code, reason = "`no_mangle` is how a function is exported")]

use std::cell::RefCell;

use obousan_mekuri::{
    Audit, Hash, KeyPrefix, Lang, PublicKey, ReadError, Receipt, ReceiptFinding, Record, Replay, Rules, audit,
};
use serde::Deserialize;
use serde_json::{Value, json};

thread_local! {
    /// The question, the file that it is about, and a file that the person downloaded themselves.
    static SLOTS: RefCell<[Vec<u8>; 3]> = RefCell::default();
    static ANSWER: RefCell<String> = RefCell::default();
}

/// Makes room in a slot, and gives its address.
#[unsafe(no_mangle)]
pub extern "C" fn slot(index: usize, length: usize) -> *mut u8 {
    SLOTS.with_borrow_mut(|slots| {
        slots[index] = vec![0; length];
        slots[index].as_mut_ptr()
    })
}

/// Answers the question in the slots, and gives the answer's length.
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> usize {
    let [question, file, own] = SLOTS.take();
    let question: Question = serde_json::from_slice(&question).expect("the page asks in JSON");
    ANSWER.set(question.answer(&file, &own).unwrap_or_else(|refusal| refusal).to_string());
    ANSWER.with_borrow(String::len)
}

/// The address of the last answer.
#[unsafe(no_mangle)]
pub extern "C" fn answer_start() -> *const u8 {
    ANSWER.with_borrow(|answer| answer.as_ptr())
}

#[derive(Deserialize)]
struct Question {
    about: Subject,
    lang: String,
    /// A key to trust, or its first digits.
    key: Option<String>,
    head: Option<String>,
    #[serde(default)]
    has_own: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Subject {
    Record,
    Script,
    Rules,
}

impl Question {
    fn answer(&self, file: &[u8], own: &[u8]) -> Result<Value, Value> {
        let lang = self.lang.parse().unwrap_or_default();
        match self.about {
            Subject::Record => self.check(file, own, lang),
            Subject::Script => Ok(json!(Replay::parse(file).map_err(refusal("script"))?.account(lang))),
            Subject::Rules => Ok(Rules::names().map(|name| json!([name, Rules::title(name, lang)])).collect()),
        }
    }

    fn check(&self, file: &[u8], own: &[u8], lang: Lang) -> Result<Value, Value> {
        let mut record = read_record(file)?;
        let own_receipt = self.has_own.then(|| read_own(own)).transpose()?;
        let (trusted, seen) = (self.trusted(&record, own_receipt.as_ref()), self.seen());
        // A file from another game still tells whose key it is.
        let own_receipt = own_receipt.filter(|receipt| record.game().is_some_and(|game| receipt.is_of(game)));
        let own_record = Record::parse(own).ok().filter(|own| own_receipt.is_some() && own.game() == record.game());

        let held = |record: &Record, receipt| audit(record, &trusted, seen).with_receipt(record, receipt, &trusted);
        let mut audit = held(&record, own_receipt.as_ref());
        // A record that stops short of the other may yet have parted from it, which only the longer one can show.
        let head = Receipt::of_record(&record);
        if let Some(own) = own_record.filter(|_| audit.fault.is_none()) {
            let reversed = held(&own, head.as_ref());
            if has_two_histories(&reversed) {
                (record, audit) = (own, reversed);
            }
        }
        Ok(json!({
            "game": record.game(),
            "audit": audit,
            "explanation": audit.explain(&record, lang),
            "report": audit.report(&record, lang),
            "own_is_of_another_game": self.has_own && own_receipt.is_none(),
        }))
    }

    fn trusted(&self, record: &Record, own: Option<&Receipt>) -> Vec<PublicKey> {
        let typed: Option<KeyPrefix> =
            self.key.as_ref().map(|key| key.parse().expect("the page has checked its digits"));
        let mut trusted = KeyPrefix::keys(typed.as_slice(), record, None);
        trusted.extend(own.into_iter().flat_map(Receipt::signers));
        trusted
    }

    fn seen(&self) -> Option<Hash> {
        self.head.as_ref().map(|head| head.parse().expect("the page has checked its digits"))
    }
}

fn has_two_histories(audit: &Audit) -> bool {
    audit.receipt.as_ref().is_some_and(|check| check.finding == ReceiptFinding::TwoHistories)
}

fn read_record(file: &[u8]) -> Result<Record, Value> {
    Record::parse(file).map_err(|error| match Receipt::parse(file) {
        Ok(_) => json!({"refused": "receipts"}),
        Err(_) => refusal("record")(error),
    })
}

fn read_own(file: &[u8]) -> Result<Receipt, Value> {
    let receipt = Receipt::parse(file).map_err(refusal("own"))?;
    if receipt.is_altered() { Err(json!({"refused": "altered"})) } else { Ok(receipt) }
}

fn refusal(of: &'static str) -> impl Fn(ReadError) -> Value {
    move |error| {
        let pointer = if let ReadError::Invalid(mistake) = &error { mistake.pointer.as_str() } else { "" };
        json!({"refused": of, "detail": error.to_string(), "pointer": pointer})
    }
}
