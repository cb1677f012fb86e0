//! Serves the built site, and nothing else, on localhost.

use std::fs::File;
use std::net::Ipv4Addr;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

pub fn serve(site: &Path, port: u16) -> Result<()> {
    let server = Server::http((Ipv4Addr::LOCALHOST, port))
        .map_err(|error| anyhow!("cannot listen on port {port}: {error}"))?;
    println!(
        "cfgscope is at http://localhost:{}/",
        server.server_addr().to_ip().map_or(port, |address| address.port())
    );
    for request in server.incoming_requests() {
        let found = file_for(request.url())
            .and_then(|path| Some((File::open(site.join(&path)).ok().filter(is_file)?, path)));
        let response = match found {
            Some((file, path)) => {
                let kind = mime_guess::from_path(path).first_or_octet_stream();
                let kind = Header::from_bytes("Content-Type", kind.as_ref()).expect("a media type is ASCII");
                Response::from_file(file).with_header(kind).boxed()
            }
            None => Response::from_string("Not found").with_status_code(404).boxed(),
        };
        // A browser may hang up at any time, and that is no reason to stop.
        std::thread::spawn(|| request.respond(response));
    }
    Ok(())
}

fn is_file(file: &File) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.is_file())
}

/// The path within the site. Nothing if the URL would lead out of it.
fn file_for(url: &str) -> Option<PathBuf> {
    let path = match url.split('?').next()?.strip_prefix('/')? {
        "" => Path::new("index.html"),
        path => Path::new(path),
    };
    path.components().all(|part| matches!(part, Component::Normal(_))).then(|| path.into())
}

#[test]
fn urls_stay_inside_the_site() {
    assert_eq!(file_for("/?passes=spec-phis"), Some("index.html".into()));
    assert_eq!(file_for("/assets/a.js"), Some("assets/a.js".into()));
    assert_eq!(file_for("/assets/../../package.json"), None);
    assert_eq!(file_for("//outside"), None);
}
