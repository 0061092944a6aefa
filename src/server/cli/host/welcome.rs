//! What the window of `mekuri host` says, in Japanese and English. It fits the 30 lines of a Windows console.

use std::path::Path;

use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};

use crate::printable::printable;
use crate::server::network::NetworkAddress;

/// A camera needs dark on light, whatever colours the window has.
const BLACK_ON_WHITE: &str = "\x1b[30;107m";
const PLAIN: &str = "\x1b[0m";

/// Not the network's address, because that changes, and a browser keeps its games by address.
pub fn own_page(port: u16) -> String {
    format!("http://localhost:{port}/")
}

pub fn already_running(port: u16) -> String {
    format!("お坊さんめくりは、もう動いています。 / Obou-san Mekuri is already running.\n  {}\n", own_page(port))
}

pub fn text(wanted_port: u16, port: u16, addresses: &[NetworkAddress], folder: &Path) -> String {
    let mut lines = vec![
        "お坊さんめくりが動いています。 / Obou-san Mekuri is running.".into(),
        format!("このパソコンでは / On this computer:  {}", own_page(port)),
    ];
    if port != wanted_port && wanted_port != 0 {
        lines.push(format!(
            "{wanted_port}番はほかのプログラムが使っています。前の大会は、保存したファイルから開いてください。"
        ));
        lines.push(format!("Another program has port {wanted_port}. Open an earlier evening from its saved file."));
    }
    lines.push(String::new());
    lines.extend(for_phones(addresses));
    lines.extend([
        String::new(),
        "ゲームと名前の保存場所 / Games and names are kept in:".into(),
        format!("  {}", printable(&folder.display().to_string())),
        "終わるときは、この窓を閉じます。ゲームは消えません。".into(),
        "To stop, close this window or press Ctrl-C. No game is lost.".into(),
    ]);
    lines.join("\n") + "\n"
}

fn for_phones(addresses: &[NetworkAddress]) -> Vec<String> {
    let Some((likeliest, others)) = addresses.split_first() else {
        return vec![
            "このパソコンはネットワークにつながっていません。スマートフォンを招待するには、Wi-Fiにつないでください。"
                .into(),
            "This computer is on no network. To invite phones, connect it to the Wi-Fi.".into(),
        ];
    };
    let line = |address: &NetworkAddress| format!("{}/ ({})", address.url, printable(&address.adapter));
    let mut lines = vec![format!("同じWi-Fiのスマートフォンでは / On a phone on the same Wi-Fi:  {}", line(likeliest))];
    lines.extend(qr_code(&likeliest.url));
    lines.extend(others.iter().map(|other| format!("つながらないときは / If that fails:  {}", line(other))));
    lines
}

fn qr_code(url: &str) -> Vec<String> {
    let code = QrCode::with_error_correction_level(url, EcLevel::L).expect("an address is short");
    let picture = code.render::<Dense1x2>().build();
    picture.lines().map(|line| format!("  {BLACK_ON_WHITE}{line}{PLAIN}")).collect()
}
