// The work of a HashMap depends on its seed, and so does the order of its keys.
fn main() {
    let map: std::collections::HashMap<_, _> = (0..2000).map(|i| (i.to_string(), i)).collect();
    println!("{:?}", map.values().take(8).collect::<Vec<_>>());
}
