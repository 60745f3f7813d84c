// The compiler is most of the work. The tests unwind, use channels and start a child.
fn main() {}

#[test]
#[should_panic]
fn unwinds() {
    std::thread::spawn(|| panic!()).join().unwrap()
}

#[test]
fn sends() {
    let (sender, receiver) = std::sync::mpsc::sync_channel(4);
    std::thread::spawn(move || (0..10000u64).try_for_each(|i| sender.send(i)));
    assert_eq!(receiver.iter().sum::<u64>(), 49995000);
}

#[test]
fn starts_child() {
    assert!(std::process::Command::new("true")
        .status()
        .unwrap()
        .success());
    assert!(std::process::Command::new("/nowhere").status().is_err());
}
