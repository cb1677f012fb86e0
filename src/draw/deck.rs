//! Steps as a slide deck: one HTML file, with nothing to load.

use html_escape::encode_text;

use super::scene::{Panes, Scene};

pub struct Slide {
    pub step: usize,
    pub reason: String,
    pub scene: Scene,
}

/// The browser's own keys turn the pages, because each slide fills the window and scrolling snaps to it.
const STYLE: &str = include_str!("deck.css");
/// A clicker may send the arrows that scroll sideways, which the browser would ignore.
const SIDEWAYS: &str = "const way = {ArrowLeft: -1, ArrowRight: 1}[event.key]; \
    if (way && !event.altKey) window.scrollBy(0, way * innerHeight)";

/// `title` is the function's name, with its sigil. Each of `sources`, a name and a text, gets a slide at the end.
pub fn deck(title: &str, slides: impl Iterator<Item = Slide>, sources: &[(&str, &str)]) -> String {
    let title = encode_text(title);
    let mut out = format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta name=\"generator\" content=\"cfgscope\">\n<title>{title}</title>\n<style>\n{STYLE}</style>\n\
         <body onkeydown=\"{SIDEWAYS}\">\n<main>\n"
    );
    for Slide { step, reason, scene } in slides {
        let reason = encode_text(&reason);
        let picture = scene.to_svg(Panes::Both);
        let among =
            if scene.changes > 1 { format!(" · change 1 of {}", scene.changes) } else { String::new() };
        out += &format!("<section id=\"step-{step}\">\n<h1>{reason}</h1>\n{picture}");
        out += &format!("<footer>{title} · step {step}{among}</footer>\n</section>\n");
    }
    for (name, text) in sources {
        let lines: String = text.lines().map(|line| format!("<li>{}</li>\n", encode_text(line))).collect();
        out += &format!("<section>\n<h1>{}</h1>\n<ol>\n{lines}</ol>\n</section>\n", encode_text(name));
    }
    out + "</main>\n</html>\n"
}
