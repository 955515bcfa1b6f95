//! Invites and contacts, as people pass them around and as they are stored.

use parlor_link::{Contacts, Destination, Error, Invite};

/// Secret 00 01 .. 0f, at 192.168.1.20 on the default port.
const INVITE: &str = "0m0020g30g2gc1r81450p30d1r7g1g5804ab2asn";
/// The same, with a place of kind 200 after the address.
const LATER_INVITE: &str = "180020g30g2gc1r81450p30d1r7g1g5804acg0r1081rxs5m";

#[test]
fn invite_prints_as_it_was_read() {
    for text in [INVITE, LATER_INVITE] {
        assert_eq!(text.parse::<Invite>().unwrap().to_string(), text);
    }
}

#[test]
fn invite_survives_what_chats_do_to_text() {
    let (head, tail) = INVITE.split_at(17);
    let full_width = |c| char::from_u32(u32::from(c) + 0xfee0).unwrap();
    for text in [
        INVITE.to_uppercase(),
        format!("\u{feff} {INVITE}\r\n"),
        format!("> {head}\r\n> {tail}"),
        format!("{head}-\n\u{200b}\u{ad} {tail}"),
        format!("Come at 8 and paste “{INVITE}”. See you!"),
        format!("邀请码：{INVITE}。"),
        format!("[20:31] invite{INVITE}ok"),
        format!("http://192.168.1.20:17275/#{INVITE}"),
        INVITE.replace('0', "O").replace('1', "l"),
        INVITE.chars().map(full_width).collect(),
    ] {
        let expected = Destination::Invite(INVITE.parse().unwrap());
        assert_eq!(text.parse(), Ok(expected), "{text}");
    }
}

#[test]
fn every_slip_of_one_character_is_caught() {
    for index in 0..INVITE.len() {
        let (head, tail) = (&INVITE[..index], &INVITE[index + 1..]);
        let wrong = "0123456789abcdefghjkmnpqrstuvwxyz".chars();
        let slips = wrong.map(|symbol| format!("{head}{symbol}{tail}"));
        for text in slips
            .chain([format!("{head}{tail}")])
            .filter(|it| it != INVITE)
        {
            assert_eq!(text.parse::<Destination>(), Err(Error::MistypedInvite));
        }
    }
}

#[test]
fn contacts_of_the_first_format_still_open() {
    let key = format!("{:?}", [7; 32]).replace(' ', "");
    let turn = r#"{"host":"a.org:3478","user":"ann","password":"x"}"#;
    let servers = format!(
        r#"{{"relays":["wss://b.org"],"stun":["c.org:1"],"turn":{turn},"share_turn":true,"site":"https://d.org/"}}"#
    );
    let json = format!(
        r#"{{"V1":{{"invite":"{INVITE}","port":80,"servers":{servers},"lent_turn":{turn},"players":[[{key},["10.0.0.2:81"]]]}}}}"#
    );
    let contacts: Contacts = serde_json::from_str(&json).unwrap();
    assert_eq!(contacts.invite().to_string(), INVITE);
    assert_eq!(serde_json::to_string(&contacts).unwrap(), json);
}
