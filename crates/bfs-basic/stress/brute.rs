//! No queue and no marks: appends the first neighbour not yet listed, until there is none.

fn main() -> std::io::Result<()> {
    let text = std::io::read_to_string(std::io::stdin())?;
    let lines: Vec<Vec<&str>> = text.lines().map(|line| line.split(' ').collect()).collect();
    let neighbours = |vertex: &str| &lines[1 + vertex.parse::<usize>().unwrap()][1..];
    let mut order = vec![lines[0][1]];
    while let Some(&next) = order.iter().flat_map(|v| neighbours(v)).find(|v| !order.contains(v)) {
        order.push(next);
    }
    println!("{}", order.join("\n"));
    Ok(())
}
