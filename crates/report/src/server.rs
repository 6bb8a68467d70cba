//! Serves the page and a viewer's answers to browsers on this machine. It reads no file.

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::header::{self, HeaderMap, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpStream;

use crate::cancel::CancelOnDrop;
use crate::connections::{Connections, IdleClock};
use crate::error::Error;
use crate::page;
use crate::viewer::Viewer;

/// A connection is closed if it has not sent a whole request in this time.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);
const TEXT: &str = "text/plain; charset=utf-8";
const HEADERS: [(&str, &str); 4] = [
    ("cache-control", "no-store"),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
];

/// A port on the loopback address.
#[derive(Debug)]
pub struct Server(TcpListener);

impl Server {
    /// Port 0 is any that is free.
    pub fn bind(port: u16) -> io::Result<Self> {
        TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map(Self)
    }

    /// Where it listens.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }

    /// Returns only if it cannot start.
    pub fn serve(self, viewer: &Arc<Viewer>) -> io::Result<Infallible> {
        self.0.set_nonblocking(true)?;
        let page = Bytes::from(page::assemble(None));
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.0)?;
            let mut connections = Connections::default();
            loop {
                let Ok((stream, _)) = listener.accept().await else {
                    // Out of file descriptors, most likely.
                    connections.close_idlest().await;
                    continue;
                };
                connections.make_room().await;
                let clock = IdleClock::start();
                let task = converse(stream, clock.clone(), Arc::clone(viewer), page.clone());
                connections.add(clock, tokio::spawn(task));
            }
        })
    }
}

/// Answers the requests of one connection.
async fn converse(stream: TcpStream, clock: IdleClock, viewer: Arc<Viewer>, page: Bytes) {
    let _ = stream.set_nodelay(true);
    let service = service_fn(|request| {
        clock.stopped_for(respond(request, Arc::clone(&viewer), page.clone()))
    });
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(REQUEST_TIMEOUT);
    // Whatever goes wrong here is the client's doing, and ends only its own connection.
    let _ = builder.serve_connection(TokioIo::new(stream), service).await;
}

async fn respond(
    request: Request<Incoming>,
    viewer: Arc<Viewer>,
    page: Bytes,
) -> Result<Response<Full<Bytes>>, hyper::http::Error> {
    let target = request.uri().path_and_query().map_or("", |target| target.as_str());
    let (status, kind, body) = if !is_local(request.headers()) {
        (StatusCode::FORBIDDEN, TEXT, "only the viewer's own page is answered".into())
    } else if ![Method::GET, Method::HEAD].contains(request.method()) {
        (StatusCode::METHOD_NOT_ALLOWED, TEXT, "only GET is answered".into())
    } else if request.uri().path() == "/" {
        (StatusCode::OK, "text/html; charset=utf-8", page)
    } else {
        let address = target.strip_prefix("/api/").unwrap_or_default().to_owned();
        // If the client leaves, this future is dropped, and that stops the work.
        let guard = CancelOnDrop::default();
        let cancel = guard.0.clone();
        match tokio::task::spawn_blocking(move || viewer.answer(&address, &cancel)).await {
            Ok(Ok(answer)) => (StatusCode::OK, "application/octet-stream", answer.into()),
            Ok(Err(error @ Error::NotFound)) => {
                (StatusCode::NOT_FOUND, TEXT, error.to_string().into())
            }
            Ok(Err(error @ Error::Panicked { .. })) => {
                (StatusCode::INTERNAL_SERVER_ERROR, TEXT, error.to_string().into())
            }
            // A mistyped expression is an answer for the user, and no failure for the console.
            Ok(Err(error)) => (StatusCode::OK, TEXT, error.to_string().into()),
            Err(panic) => (StatusCode::INTERNAL_SERVER_ERROR, TEXT, panic.to_string().into()),
        }
    };
    let response = Response::builder().status(status).header(header::CONTENT_TYPE, kind);
    HEADERS
        .iter()
        .fold(response, |response, (name, value)| response.header(*name, *value))
        .body(body.into())
}

/// Another site can make a browser send requests here, even under a name of its own that it points
/// at this machine. Any port passes, since a tunnel may have changed it.
fn is_local(headers: &HeaderMap) -> bool {
    let mut hosts = headers.get_all(header::HOST).iter().map(HeaderValue::to_str);
    let (Some(Ok(host)), None) = (hosts.next(), hosts.next()) else { return false };
    let without_port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
    let name = without_port.map_or(host, |(name, _)| name);
    let says = |key: &str, value: &str| headers.get(key).is_some_and(|it| it == value);
    let is_foreign = says("sec-fetch-site", "cross-site") || says("sec-fetch-site", "same-site");
    ["127.0.0.1", "localhost", "[::1]"].iter().any(|known| name.eq_ignore_ascii_case(known))
        && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == format!("http://{host}"))
        && (!is_foreign || says("sec-fetch-mode", "navigate"))
}
