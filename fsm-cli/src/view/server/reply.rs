//! An answer, and the headers that every answer has.

use hyper::header::{self, HeaderName, HeaderValue};
use hyper::{Response, StatusCode};

const HEADERS: [(&str, &str); 4] = [
    // The diagram brings a style element of its own.
    (
        "content-security-policy",
        "default-src 'self'; style-src 'self' 'unsafe-inline'; base-uri 'none'; \
         form-action 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

pub(in crate::view) struct Reply {
    status: StatusCode,
    media_type: &'static str,
    text: String,
}

impl Reply {
    pub(in crate::view) fn ok(media_type: &'static str, text: String) -> Self {
        Self { status: StatusCode::OK, media_type, text }
    }

    pub(in crate::view) fn json(value: &serde_json::Value) -> Self {
        Self::ok("application/json", value.to_string())
    }

    pub(in crate::view) fn refusal(status: StatusCode, cause: impl Into<String>) -> Self {
        Self { status, media_type: "text/plain", text: cause.into() }
    }

    pub(in crate::view) fn not_found() -> Self {
        Self::refusal(StatusCode::NOT_FOUND, "the viewer has no such page")
    }

    pub(super) fn into_response(self) -> Response<String> {
        let mut response = Response::new(self.text);
        *response.status_mut() = self.status;
        let headers = response.headers_mut();
        if let Ok(media_type) = format!("{}; charset=utf-8", self.media_type).try_into() {
            headers.insert(header::CONTENT_TYPE, media_type);
        }
        for (name, value) in HEADERS {
            headers.insert(HeaderName::from_static(name), HeaderValue::from_static(value));
        }
        response
    }
}
