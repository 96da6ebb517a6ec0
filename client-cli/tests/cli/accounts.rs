//! Who one is on a server.

use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::support::{DOWN, Person, Server};

fn me(person: &Person) -> Value {
    person.runs_json(&["whoami"])["player"].take()
}

fn identity_file(person: &Person) -> PathBuf {
    let mut files = person.home().join(".config/catchme/default").read_dir().unwrap();
    let path = files.next().unwrap().unwrap().path();
    assert!(files.next().is_none());
    path
}

#[test]
fn a_guest_is_remembered_by_profile_in_a_private_file() {
    let server = Server::start();
    let person = server.guest("Guest");
    let id = me(&person)["id"].take();
    assert_eq!(identity_file(&person).metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert_ne!(person.runs_json(&["whoami", "--profile", "other"])["player"]["id"], id);
    assert!(person.fails(&["whoami", "--profile", "../up"]).contains("a profile's name"));

    let by_socket = server.url().replace("http", "ws");
    let renamed =
        &person.runs_json(&["whoami", "--server", &by_socket, "--name", "Гость"])["player"];
    assert_eq!((&renamed["id"], &renamed["name"]), (&id, &"Гость".into()));

    std::fs::write(identity_file(&person), "{").unwrap();
    assert!(person.fails(&["whoami"]).contains("is damaged"));
}

/// The file as the first release wrote it. Only the tokens in it need to be real.
#[test]
fn an_identity_file_of_the_first_release_opens() {
    let server = Server::start();
    let (person, other) = (server.guest("Ann"), server.guest("Bob"));
    other.registers("Boris");
    let token = |person: &Person, kind: &str| {
        let saved: Value =
            serde_json::from_slice(&std::fs::read(identity_file(person)).unwrap()).unwrap();
        saved[kind]["token"].clone()
    };
    let guest = json!({"id": person.id(), "name": "Ann", "kind": "guest", "rating": null});
    let rating = json!({"value": 1500.0, "deviation": 350.0, "provisional": true});
    let account = json!({"id": other.id(), "name": "Boris", "kind": "account", "rating": rating});
    let file = json!({
        "account": {"player": account, "token": token(&other, "account")},
        "guest": {"player": guest, "token": token(&person, "guest")},
    });
    std::fs::write(identity_file(&person), file.to_string()).unwrap();

    assert_eq!(me(&person)["id"], account["id"]);
    person.runs(&["sign-out"]);
    assert_eq!(me(&person)["id"], guest["id"]);
}

#[test]
fn registering_keeps_the_guest_and_signing_out_returns_to_one() {
    let server = Server::start();
    let (desk, laptop) = (server.guest("Desk"), server.guest("Laptop"));
    let id = me(&desk)["id"].take();
    desk.registers("Owner");
    assert_eq!((&me(&desk)["id"], &me(&desk)["kind"]), (&id, &"account".into()));

    let mut prompt = laptop.opens(&["sign-in", "Owner"]);
    prompt.sees("Password:").types("a long password\r");
    assert_eq!(prompt.exits(), 0);
    assert!(!prompt.screen_with("Signed in as Owner").contains("long"));
    assert_eq!(me(&laptop)["id"], id);

    let mut lobby = laptop.opens(&[]);
    let _host = desk.opens(&["host", "castle"]);
    lobby.sees("Castle");
    laptop.runs(&["sign-out"]);
    assert_eq!(lobby.exits(), 1);
    lobby.sees("You have been signed out");
    assert_eq!(me(&laptop)["name"], "Laptop");
    assert!(!laptop.pipes("a wrong password\n", &["sign-in", "Owner"]).status.success());
}

#[test]
fn a_refused_account_is_never_replaced_but_a_forgotten_guest_is() {
    let mut server = Server::start();
    let (owner, guest) = (server.guest("Owner"), server.guest("Guest"));
    owner.registers("Owner");
    let saved = std::fs::read(identity_file(&owner)).unwrap();
    server.forget_everything();

    assert!(owner.fails(&["whoami"]).contains("no longer accepts your sign-in as Owner"));
    assert_eq!(std::fs::read(identity_file(&owner)).unwrap(), saved);
    let output = guest.pipes("", &["whoami"]);
    assert!(String::from_utf8_lossy(&output.stderr).contains("you are a new one"));
    assert!(output.stdout.starts_with(b"Guest, a guest"));
}

#[test]
fn a_recovery_code_is_printed_once_and_sets_a_new_password() {
    let server = Server::start();
    let (desk, laptop) = (server.guest("Desk"), server.stranger());
    let code_after = |person: &Person, input: &str, args: &[&str]| {
        let printed = String::from_utf8(person.pipes(input, args).stdout).unwrap();
        printed.split_whitespace().find(|word| word.len() == 29).expect(&printed).to_owned()
    };
    let first = code_after(&desk, "a long password\n", &["register", "Owner"]);
    let second = code_after(&desk, "a long password\n", &["recovery-code"]);
    let refused = laptop.pipes(&format!("{first}\nanother password\n"), &["recover", "Owner"]);
    assert!(String::from_utf8_lossy(&refused.stderr).contains("recovery code is wrong"));
    code_after(&laptop, &format!("{second}\nanother password\n"), &["recover", "Owner"]);
    assert_eq!(me(&laptop)["name"], "Owner");
    assert!(desk.fails(&["whoami"]).contains("no longer accepts"));
}

#[test]
fn an_invitation_opens_a_site_for_members_to_every_command() {
    let mut server = Server::start();
    let (earlier, newcomer) = (server.guest("Earlier"), server.stranger());
    let id = me(&earlier)["id"].take();
    let link = server.become_members_only();
    for person in [&earlier, &newcomer] {
        assert!(person.fails(&["leaderboard"]).contains("This site is for members"));
        assert!(person.fails(&["join", &format!("{link}x")]).contains("invitation is unknown"));
        let said = person.runs(&["join", &format!("<{link}>."), "--name", "Pupil"]);
        assert!(said.starts_with("You are a member, as Pupil."), "{said}");
        for command in
            [&["leaderboard"][..], &["tournaments"], &["history", "--all"], &["house", "list"]]
        {
            person.runs(command);
        }
        assert!(person.fails(&["export", "none"]).contains("no such game"));
    }
    assert_eq!(me(&earlier)["id"], id);
    newcomer.opens_lobby();
}

/// Uploads a house, and returns its name.
fn uploads_house(person: &Person, name: &'static str) -> &'static str {
    person.writes("plan.txt", &format!("# {name}\nAABBCC\nDDDEEE"));
    person.runs(&["house", "upload", person.home().join("plan.txt").to_str().unwrap()]);
    name
}

fn owns(person: &Person, house: &str) -> bool {
    person.runs(&["house", "list", "--mine"]).contains(house)
}

#[test]
fn a_guests_work_moves_to_an_account_only_when_they_say_so() {
    let server = Server::start();
    let desk = server.guest("Ann");
    let house = uploads_house(&desk, "Wombat");
    assert!(desk.pipes("a long password\n", &["register", "Bob", "--not-guest"]).status.success());
    assert!(!owns(&desk, house));
    assert!(desk.runs(&["sign-out"]).contains("Not Ann?"));

    let left = desk.pipes("a long password\n", &["sign-in", "Bob"]);
    assert!(String::from_utf8_lossy(&left.stderr).contains("Nothing of the guest Ann has moved"));
    assert!(!owns(&desk, house));
    desk.runs(&["sign-out"]);

    let lobby = desk.opens_lobby();
    lobby.types("a").sees("▸ Sign in").types("\r").sees("I am the guest Ann").sees("‹ no ›");
    lobby.types("Bob\ra long password").types(DOWN).types(" ").sees("‹ yes ›").types("\r");
    lobby.sees("Signed in as Bob.");
    assert!(owns(&desk, house));
}

#[test]
fn guests_take_turns_at_one_profile_on_a_site_for_members_too() {
    let mut server = Server::start();
    let desk = server.stranger();
    desk.runs(&["join", &server.become_members_only(), "--name", "Ann"]);
    let (ann, house) = (me(&desk), uploads_house(&desk, "Wombat"));
    assert!(desk.runs(&["sign-out"]).contains("Ann is signed out"));
    desk.runs(&["whoami", "--name", "Bob"]);
    assert!(!owns(&desk, house));
    assert!(desk.fails(&["guests", "Cat"]).contains("no guest called"));

    let lobby = desk.opens_lobby();
    lobby.types("a").sees("Not Bob?").types(DOWN).types(DOWN).types("\r").sees("Who is there?");
    lobby.types(DOWN).sees("▸ Ann").types("\r").sees("Bob is signed out.");
    assert_eq!(me(&desk), ann);

    desk.runs(&["guests", "bob"]);
    assert_eq!(me(&desk)["name"], "Bob");
    desk.runs(&["guests", "Ann", "--forget"]);
    let listed = desk.runs(&["guests"]);
    assert!(listed.contains("Bob") && !listed.contains("Ann"), "{listed}");
}
