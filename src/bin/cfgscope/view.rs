//! `cfgscope view`: serves the page and one file on localhost, and opens a browser at them.

use std::borrow::Cow;
use std::io::{self, Write};
use std::net::Ipv4Addr;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use cfgscope::{Pipeline, Source};
use clap::Args;
use tiny_http::{Header, Response, Server};

use crate::files::{in_file, read, read_bytes};

#[derive(Args)]
pub struct Request {
    /// LLVM IR as text, a fragment of it or a pass dump; - for standard input
    file: PathBuf,
    /// For example 'loop-simplify,break-crit-edges'
    #[arg(long, short, value_name = "LIST")]
    passes: Option<String>,
    /// The function to show first; its name may be demangled
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// Take IR that is wrong but has a graph
    #[arg(long)]
    lenient: bool,
    /// A text, indexed or raw profile
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
    /// The built page, if this program does not have it inside
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
    /// The port on localhost [default: a free one]
    #[arg(long, default_value_t = 0, hide_default_value = true)]
    port: u16,
    /// Print the address, and start no browser
    #[arg(long)]
    no_browser: bool,
}

#[cfg(bundled_site)]
static BUNDLED: Option<include_dir::Dir<'_>> =
    Some(include_dir::include_dir!("$CARGO_MANIFEST_DIR/www/dist"));
#[cfg(not(bundled_site))]
static BUNDLED: Option<include_dir::Dir<'_>> = None;

pub fn view(mut request: Request) -> Result<()> {
    match &request.site {
        Some(site) => ensure!(
            site.join("index.html").is_file(),
            "{} is not the built page: it has no index.html",
            site.display()
        ),
        None => ensure!(
            BUNDLED.is_some(),
            "this cfgscope has no page inside. Build it in a checkout with 'cargo xtask build' and pass \
             --site www/dist, or take the program that 'cargo xtask dist' builds"
        ),
    }
    let files = inputs(&mut request)?;
    let server = Server::http((Ipv4Addr::LOCALHOST, request.port))
        .map_err(|error| anyhow!("cannot listen on port {}: {error}", request.port))?;
    let port = server.server_addr().to_ip().map_or(request.port, |address| address.port());
    let address = format!("http://localhost:{port}/?{}", query(&request));
    writeln!(io::stdout(), "cfgscope is at {address}")?;
    if !request.no_browser && open::that_detached(&address).is_err() {
        writeln!(io::stderr(), "No browser could be started. Open that address in yours.")?;
    }
    for incoming in server.incoming_requests() {
        // A page elsewhere can point its own host name at this port, to read the user's file.
        let host = incoming.headers().iter().find(|header| header.field.equiv("Host"));
        let is_local = host.is_some_and(|host| {
            matches!(host.value.as_str().split(':').next(), Some("localhost" | "127.0.0.1"))
        });
        let path = incoming.url().split('?').next().unwrap_or_default().trim_start_matches('/');
        let path = if path.is_empty() { "index.html" } else { path };
        let input = files.iter().find(|(name, _)| *name == path).map(|(_, bytes)| Cow::from(bytes));
        let response = match input.or_else(|| site_file(request.site.as_deref(), path)).filter(|_| is_local) {
            Some(bytes) => {
                let kind = mime_guess::from_path(path).first_or_octet_stream();
                Response::from_data(bytes).with_header(
                    Header::from_bytes("Content-Type", kind.as_ref()).expect("a media type is ASCII"),
                )
            }
            None => Response::from_string("Not found").with_status_code(404),
        };
        // A browser may hang up at any time, and that is no reason to stop.
        std::thread::spawn(|| incoming.respond(response));
    }
    Ok(())
}

/// Each with the path at which the page asks for it. Faults are reported here, where the user is looking.
/// A demangled function is named by its symbol afterwards.
fn inputs(request: &mut Request) -> Result<Vec<(&'static str, Vec<u8>)>> {
    let mut pipeline: Pipeline = request.passes.as_deref().unwrap_or_default().parse()?;
    let text = read(&request.file)?;
    let opened = if request.lenient { Source::open_leniently(&text) } else { Source::open(&text) };
    let source = opened.map_err(|error| in_file(&request.file, error))?;
    if let Some(name) = &mut request.function {
        let index = source.select(name).map_err(|error| in_file(&request.file, error))?;
        *name = source.functions().nth(index).unwrap_or_default().into();
    }
    let mut files = vec![("served/ir", text.into_bytes())];
    if let Some(path) = &request.profile {
        let bytes = read_bytes(path)?;
        pipeline.set_profile(&bytes).map_err(|error| in_file(path, error))?;
        files.push(("served/profile", bytes));
    }
    Ok(files)
}

fn query(request: &Request) -> String {
    let name = |path: &Path| Some(path.file_name()?.to_string_lossy().into_owned());
    let pairs = [
        ("served", name(&request.file).or(Some("-".into()))),
        ("profile", request.profile.as_deref().and_then(name)),
        ("passes", request.passes.clone()),
        ("function", request.function.clone()),
    ];
    form_urlencoded::Serializer::new(String::new())
        .extend_pairs(pairs.into_iter().filter_map(|(key, value)| Some((key, value?))))
        .finish()
}

fn site_file(site: Option<&Path>, path: &str) -> Option<Cow<'static, [u8]>> {
    let is_inside = Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
    match site {
        Some(site) => is_inside.then(|| std::fs::read(site.join(path)).ok())?.map(Cow::from),
        None => BUNDLED.as_ref()?.get_file(path).map(|file| file.contents().into()),
    }
}
