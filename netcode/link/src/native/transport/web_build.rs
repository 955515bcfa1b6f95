//! The web build, served from a peer's own port so that any browser on the LAN can join.
//!
//! The files are read into memory when the first is asked for, and again after a new build. A
//! request's path is only ever looked up among their names, so it cannot lead anywhere else on the
//! disk.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;
use std::{env, fs, io};

use axum::body::Bytes;
use axum::extract::{ConnectInfo, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use tokio::task::spawn_blocking;

use super::limiter::ConnectionLimiter;
use crate::native::lock;

/// The build writes the names of its files here, one to a line.
const MANIFEST: &str = "files.txt";
const NO_BUILD: &str = "This copy of Parlor has no page for browsers yet. Its lobby says why.\n";

/// Where a host looks for the web build: the folder `web` beside the running program.
pub fn web_folder() -> io::Result<PathBuf> {
    let program = env::current_exe()?;
    // A program that has been updated while it runs is no longer at its path, but its folder is.
    let program = fs::canonicalize(&program).unwrap_or(program);
    Ok(program.with_file_name("web"))
}

pub(crate) fn has_web_build() -> bool {
    web_folder().is_ok_and(|folder| folder.join(MANIFEST).is_file())
}

#[derive(Clone)]
pub(super) struct WebBuild {
    cache: Arc<Cache>,
    limiter: ConnectionLimiter,
}

/// The files last read, and when their manifest was written.
#[derive(Default)]
struct Cache(Mutex<Option<(SystemTime, Arc<Files>)>>);

struct Files(HashMap<String, StaticFile>);

struct StaticFile {
    bytes: Bytes,
    tag: String,
}

impl WebBuild {
    pub(super) fn new(limiter: ConnectionLimiter) -> Self {
        let cache = Arc::default();
        Self { cache, limiter }
    }

    pub(super) async fn serve(
        State(web_build): State<Self>,
        ConnectInfo(origin): ConnectInfo<SocketAddr>,
        uri: Uri,
        headers: HeaderMap,
    ) -> Response {
        let read = move || web_build.cache.read(&web_folder()?);
        let Ok(Ok(files)) = spawn_blocking(read).await else {
            return (StatusCode::NOT_FOUND, NO_BUILD).into_response();
        };
        let response = files.answer(uri.path(), headers.get(header::IF_NONE_MATCH));
        if response.status().is_success() {
            web_build.limiter.allow_download(origin);
        }
        response
    }
}

impl Cache {
    fn read(&self, folder: &Path) -> io::Result<Arc<Files>> {
        let written = fs::metadata(folder.join(MANIFEST))?.modified()?;
        let mut held = lock(&self.0);
        let files = match held.take() {
            Some((then, files)) if then == written => files,
            _ => Arc::new(Files::read(folder)?),
        };
        *held = Some((written, files.clone()));
        Ok(files)
    }
}

impl Files {
    fn read(folder: &Path) -> io::Result<Self> {
        let read_file = |name: &str| {
            let bytes = Bytes::from(fs::read(folder.join(name))?);
            let tag = format!("\"{}\"", blake3::hash(&bytes));
            Ok((name.to_owned(), StaticFile { bytes, tag }))
        };
        let manifest = fs::read_to_string(folder.join(MANIFEST))?;
        let files: io::Result<_> = manifest.lines().map(read_file).collect();
        files.map(Self)
    }

    fn answer(&self, path: &str, held_tag: Option<&HeaderValue>) -> Response {
        let name = match path.trim_start_matches('/') {
            "" => "index.html",
            name => name,
        };
        let Some(file) = self.0.get(name) else {
            return StatusCode::NOT_FOUND.into_response();
        };
        let headers = [
            (header::CONTENT_TYPE, media_type(name)),
            // Tells the page that there is a table at this address.
            (header::SERVER, "Parlor"),
            (header::ETAG, &file.tag),
            // The next host at this address may have another version.
            (header::CACHE_CONTROL, "no-cache"),
            // The limiter would close a kept-alive connection at a moment that the browser cannot
            // foresee.
            (header::CONNECTION, "close"),
        ];
        match held_tag {
            Some(tag) if *tag == file.tag => (StatusCode::NOT_MODIFIED, headers).into_response(),
            _ => (headers, file.bytes.clone()).into_response(),
        }
    }
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("json") => "application/json",
        Some("png") => "image/png",
        Some("wasm") => "application/wasm",
        Some("svg") => "image/svg+xml",
        Some("txt") => "text/plain; charset=utf-8",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn build_with_a_stray_file() -> Files {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [
            (MANIFEST, "index.html\r\n"),
            ("index.html", "<p>"),
            ("diary.txt", "secret"),
        ] {
            fs::write(folder.path().join(name), text).unwrap();
        }
        Files::read(folder.path()).unwrap()
    }

    #[test]
    fn only_the_files_of_the_build_are_served() {
        let files = build_with_a_stray_file();
        assert_eq!(files.answer("/", None).status(), StatusCode::OK);
        for path in ["/diary.txt", "/files.txt", "/../index.html", "/%2e%2e/"] {
            assert_eq!(files.answer(path, None).status(), StatusCode::NOT_FOUND);
        }
    }

    #[test]
    fn a_build_that_ends_while_the_table_is_open_is_served() {
        let (folder, cache) = (tempfile::tempdir().unwrap(), Cache::default());
        assert!(cache.read(folder.path()).is_err());
        for (seconds, page) in [(1, "old"), (2, "new")] {
            let manifest = folder.path().join(MANIFEST);
            fs::write(folder.path().join("index.html"), page).unwrap();
            fs::write(&manifest, "index.html").unwrap();
            let written = SystemTime::UNIX_EPOCH + std::time::Duration::from_secs(seconds);
            let manifest = fs::File::options().write(true).open(manifest).unwrap();
            manifest.set_modified(written).unwrap();
            let files = cache.read(folder.path()).unwrap();
            assert_eq!(files.0["index.html"].bytes, page);
        }
    }

    #[test]
    fn a_browser_downloads_each_version_once() {
        let files = build_with_a_stray_file();
        let tag = files.answer("/", None).headers()[header::ETAG].clone();
        let stale = HeaderValue::from_static("\"0\"");
        assert_eq!(
            files.answer("/", Some(&tag)).status(),
            StatusCode::NOT_MODIFIED
        );
        assert_eq!(files.answer("/", Some(&stale)).status(), StatusCode::OK);
    }
}
