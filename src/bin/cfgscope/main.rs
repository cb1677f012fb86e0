fn main() {
    let a: Vec<String> = std::env::args().collect();
    let p = a.iter().find_map(|x| x.strip_prefix("-passes=")).unwrap().parse().unwrap();
    let t = std::fs::read(a.last().unwrap()).unwrap();
    match cfgscope::opt(&encoding_rs::UTF_8.decode(&t).0, &p) {
        Ok(o) => {
            eprint!("{}", o.report());
            if a.iter().any(|x| x == "-S") {
                print!("{}", o.ir())
            }
        }
        Err(e) => {
            eprintln!("{e}");
            std::process::exit(1)
        }
    }
}
