//! Export and import.

use serde_json::json;

use crate::support::{Ran, Server, data_in, race, run};

fn export(server: &Server) -> String {
    server.call("GET", "/v1/export", &[("authorization", "Bearer admin")], "").text
}

fn import(file: impl AsRef<[u8]>, data: &str, keys_of: &Server) -> Ran {
    run(&["import", "--resume", "--data", data, "--key-file", &format!("{}/keys.json", keys_of.data())], file)
}

fn start_on(folder: tempfile::TempDir, keys_of: &Server) -> Server {
    Server::start_in(folder, &["--admin-token", "admin", "--key-file", &format!("{}/keys.json", keys_of.data())])
}

#[test]
fn a_store_moves_with_its_hashes_signatures_tokens_and_memos() {
    let mut source = Server::start(&["--admin-token", "admin"]);
    let ended = source.create(json!({"players": vec![json!({"role": "doll"}); 3], "seed": "s"}));
    let host = source.create(json!({"players": ["Aki", "Ben", {"role": "open"}], "first": 0}));
    let guest = source.join(&host, json!({"name": "Chie", "entropy": "e"}));
    let drawn = source.act_with_key(&host, "/draws", "k", json!({})).text;
    let (file, list) = (export(&source), source.get("/v1/games?seed=s").text);
    source.kill();
    assert_eq!(run(&["export", "--data", &source.data()], "").out, file);

    let folder = tempfile::tempdir().unwrap();
    assert_eq!(import(&file, &data_in(&folder), &source).out, "games imported: 2; already there: 0\n");
    let from_windows = format!("\u{feff}{}", file.replace('\n', "\r\n"));
    assert_eq!(import(&from_windows, &data_in(&folder), &source).out, "games imported: 0; already there: 2\n");
    let from_powershell: Vec<u8> = from_windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let without_a_mark: Vec<u8> = file.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for saved in [from_powershell, without_a_mark, file.replace('\n', "\n\n").into()] {
        assert_eq!(import(saved, &data_in(&folder), &source).out, "games imported: 0; already there: 2\n");
    }
    let target = start_on(folder, &source);
    assert_eq!((export(&target), target.get("/v1/games?seed=s").text), (file, list));
    assert_eq!(target.act_with_key(&host, "/draws", "k", json!({})).text, drawn);
    target.play_out(&[&host, &guest]);
    assert!([ended, host].iter().all(|game| target.read(game, "/audit")["verdict"] == "verified"));
}

#[test]
fn a_bad_file_imports_nothing() {
    let source = Server::start(&["--admin-token", "admin"]);
    for _ in 0..3 {
        source.create(json!({"players": ["Aki", "Ben", "Chie"]}));
    }
    let (file, folder) = (export(&source), tempfile::tempdir().unwrap());
    let lines: Vec<_> = file.lines().collect();
    let cases = [
        (lines[..4].join("\n"), "cut off after line 4"),
        (file[..file.len() - 200].to_owned(), "line 4: the JSON stops short"),
        ([&lines[..2], &lines[3..]].concat().join("\n"), "checksum"),
        (file.replace("\"listed\":false", "\"listed\":true"), "checksum"),
        (file.replace("Aki", "Eve"), "hashes do not chain"),
        (file.replace("mekuri-export/2", "mekuri-export/3"), "this version of mekuri"),
        (file.repeat(2), "goes on after"),
        (String::new(), "empty"),
    ];
    let key_file = format!("{}/keys.json", source.data());
    run(&["import", "/dev/zero", "--data", &data_in(&folder), "--key-file", &key_file], "").assert_refused(2, "8 MiB");
    for (bad, cause) in cases {
        import(&bad, &data_in(&folder), &source).assert_refused(2, cause);
    }
    import(&file, &data_in(&folder), &Server::start(&[])).assert_refused(2, "another server's keys");
    run(&["import", "--data", &data_in(&folder)], &file).assert_refused(2, "no key file");
    assert_eq!(start_on(folder, &source).get("/v1/games").ok()["games"], json!([]));
    run(&["export", "--data", "no-such-folder"], "").assert_refused(2, "no store");
}

#[test]
fn an_import_continues_a_log_and_never_overwrites_a_different_one() {
    let source = Server::start(&["--admin-token", "admin"]);
    let host = source.create(json!({"players": 3}));
    let [early, later, latest] = [0, 1, 2].map(|deck| {
        source.act(&host, "/draws", json!({"deck": deck})).ok();
        export(&source)
    });
    let folder = tempfile::tempdir().unwrap();
    for (file, outcome) in [(&early, "imported: 1"), (&later, "imported: 1"), (&early, "imported: 0")] {
        assert!(import(file, &data_in(&folder), &source).out.contains(outcome));
    }
    let mut target = start_on(folder, &source);
    let forked = target.act(&host, "/draws", json!({"deck": 4})).ok();
    target.kill();
    import(&latest, &target.data(), &source).assert_refused(2, "different log");
    target.restart();
    assert_eq!(target.read(&host, ""), forked["game"]);
}

#[test]
fn an_export_taken_during_play_is_whole_for_each_game() {
    let source = Server::start(&["--admin-token", "admin"]);
    let hosts = [(); 3].map(|()| source.create(json!({"players": 3})));
    let files = race(4, |caller| match hosts.get(caller) {
        Some(host) => {
            (0..101).map(|draw| source.act_with_key(host, "/draws", &draw.to_string(), json!({})).text).collect()
        }
        None => (0..4).map(|_| export(&source)).collect::<Vec<_>>(),
    });
    let folder = tempfile::tempdir().unwrap();
    for file in &files[3] {
        let imported = import(file, &data_in(&folder), &source);
        assert_eq!(imported.code, 0, "{}", imported.err);
    }
}

#[test]
fn one_damaged_game_need_not_cost_the_others() {
    use sha2::{Digest, Sha256};
    let source = Server::start(&["--admin-token", "admin"]);
    let damaged = source.create(json!({"players": ["Aki", "Ben", "Chie"]}));
    source.create(json!({"players": 3}));
    let file = export(&source).replace("Aki", "Eve");
    let lines: Vec<_> = file.lines().take(3).collect();
    let trailer = json!({"games": 2, "sha256": const_hex::encode(Sha256::digest(lines.concat()))});
    let (file, folder) = (format!("{}\n{trailer}\n", lines.join("\n")), tempfile::tempdir().unwrap());
    import(&file, &data_in(&folder), &source).assert_refused(2, "--skip-damaged");
    let key_file = format!("{}/keys.json", source.data());
    let ran = run(&["import", "--skip-damaged", "--data", &data_in(&folder), "--key-file", &key_file], file);
    assert!(ran.code == 0 && ran.out.contains("imported: 1") && ran.err.contains(&damaged.id), "{}", ran.err);
}

#[test]
fn check_exits_with_0_for_a_sound_store_1_for_a_damaged_one_and_2_if_it_cannot_tell() {
    let mut server = Server::start(&[]);
    let [hurt, _] = [(); 2].map(|()| server.create(json!({"players": ["Aki", "Ben", "Chie"]})));
    let data = server.data();
    let check = |more: &[&str]| run(&[&["check", "--data", &data], more].concat(), "");
    check(&[]).assert_refused(2, "another mekuri process");
    server.kill();
    let sound = check(&[]);
    assert_eq!((sound.code, &*sound.out), (0, "the store is sound\nsound     games: 2; events: 4\n"));
    let stranger = Server::start(&[]);
    check(&["--key-file", &format!("{}/keys.json", stranger.data())]).assert_refused(2, "another server");
    run(&["check", "--data", "no-such-folder"], "").assert_refused(2, "no store");

    for file in ["db", "journal"].map(|name| format!("{data}/{name}")) {
        let mut bytes = std::fs::read(&file).unwrap();
        let claim = format!("\"game\":\"{}", hurt.id);
        memchr::memmem::find_iter(&bytes.clone(), &claim).for_each(|start| bytes[start] = b'?');
        std::fs::write(file, bytes).unwrap();
    }
    let damaged = check(&[]);
    assert!(damaged.code == 1 && damaged.out.contains(&hurt.id), "{}", damaged.out);
    assert!(damaged.out.ends_with("sound     games: 1; events: 2\nit had    games: 2; events: 4\n"), "{}", damaged.out);
}

#[test]
fn compacting_leaves_no_byte_of_a_deleted_game() {
    let mut server = Server::start(&["--admin-token", "admin"]);
    let [deleted, kept] = ["Murasaki", "Komachi"].map(|name| server.create(json!({"players": [name, "Ben", "Chie"]})));
    server.restart();
    assert_eq!(server.call("DELETE", &deleted.path(""), &[("authorization", "Bearer admin")], "").status, 204);
    let (file, data) = (export(&server), server.data());
    server.kill();
    let is_in_folder = |text: &str| {
        let mut files = std::fs::read_dir(&data).unwrap().filter_map(|entry| std::fs::read(entry.unwrap().path()).ok());
        files.any(|bytes| memchr::memmem::find(&bytes, text.as_bytes()).is_some())
    };
    let check = || run(&["check", "--data", &data], "").out;
    assert!(is_in_folder("Murasaki") && check().contains("deleted   games: 1"));
    assert!(run(&["compact", "--data", &data], "").out.starts_with("games erased: 1"));
    assert_eq!(["Murasaki", &deleted.id, "Komachi"].map(is_in_folder), [false, false, true]);
    assert!(!check().contains("deleted") && !std::path::Path::new(&data).join("replaced").exists());
    server.restart();
    assert_eq!(export(&server), file);
    server.play_out(&[&kept]);
}
