//! The parts of a multipart form.

use anyhow::Result;
use axum::body::Bytes;

use crate::sim::rest::Pairs;

/// A larger upload, or one that is no text, is given by its name and size.
const MAX_FILE_BYTES: usize = 8 << 10;

pub async fn multipart(content_type: &str, body: Bytes) -> Result<Pairs> {
    let stream = futures_util::stream::once(async { Ok::<_, std::convert::Infallible>(body) });
    let mut parts = multer::Multipart::new(stream, multer::parse_boundary(content_type)?);
    let mut pairs = Pairs::new();
    while let Some(part) = parts.next_field().await? {
        let name = part.name().unwrap_or_default().to_owned();
        let file_name = part.file_name().map(str::to_owned);
        let bytes = part.bytes().await?;
        let is_small = file_name.is_none() || bytes.len() <= MAX_FILE_BYTES;
        let text = std::str::from_utf8(&bytes).ok().filter(|text| is_small && !text.contains('\0'));
        let described = || format!("{} ({} bytes)", file_name.as_deref().unwrap_or("file"), bytes.len());
        pairs.push((name, text.map_or_else(described, str::to_owned)));
    }
    Ok(pairs)
}
