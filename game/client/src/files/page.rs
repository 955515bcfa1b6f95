//! The browser's file picker, downloads and tabs.

use std::path::PathBuf;

use parlor_player::{Error, MAX_RECORDING_MB, lend_file};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::js_sys::{self, Uint8Array};

use super::SaveFile;
use crate::kit::post::Post;
use crate::screens::Problem;

#[wasm_bindgen(module = "/src/files/page.js")]
extern "C" {
    #[wasm_bindgen(js_name = pick)]
    async fn pick_file(accept: &str) -> JsValue;
    fn download(name: &str, bytes: &[u8]);
    /// Shows a page in another tab, and says whether the browser allowed that.
    #[wasm_bindgen(js_name = openTab)]
    pub(crate) fn open_link(link: &str) -> bool;
}

#[wasm_bindgen]
extern "C" {
    type File;
    #[wasm_bindgen(method, getter)]
    fn name(this: &File) -> String;
    #[wasm_bindgen(method, getter)]
    fn size(this: &File) -> f64;
    #[wasm_bindgen(method, catch, js_name = arrayBuffer)]
    async fn array_buffer(this: &File) -> Result<JsValue, JsValue>;
}

/// Asks for a file with one of these extensions, and calls `then` if one is chosen.
pub(crate) fn pick(post: &Post, _kind: String, extensions: &[&str], then: fn(&Post, PathBuf)) {
    let (post, accept) = (post.clone(), format!(".{}", extensions.join(",.")));
    wasm_bindgen_futures::spawn_local(async move {
        if let Ok(file) = pick_file(&accept).await.dyn_into() {
            match lend(file).await {
                Ok(path) => then(&post, path),
                Err(error) => post.send(Problem(crate::wording::error(&error))),
            }
        }
    });
}

async fn lend(file: File) -> Result<PathBuf, Error> {
    if file.size() > MAX_RECORDING_MB as f64 * 1e6 {
        return Err(Error::TooLarge(file.name().into()));
    }
    let buffer = file.array_buffer().await.map_err(|cause| Error::Storage {
        path: file.name().into(),
        cause: cause.unchecked_into::<js_sys::Error>().message().into(),
    })?;
    Ok(lend_file(&file.name(), Uint8Array::new(&buffer).to_vec()))
}

pub(super) fn save(_post: &Post, SaveFile { name, bytes }: SaveFile) {
    download(&name, &bytes);
}
