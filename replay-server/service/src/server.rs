//! Starting, taking connections and stopping.

use std::{net::SocketAddr, time::Duration};

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    net::{TcpListener, TcpStream},
    runtime::Runtime,
    task::{JoinHandle, JoinSet},
    time,
};
use tokio_io_timeout::TimeoutWriter;

use crate::{
    Config, Error,
    app::{App, Shared},
    clips, housekeeping, http, limits,
    store::Store,
};

/// A running server, on threads of its own. Dropping it stops it gracefully.
pub struct Server {
    address: SocketAddr,
    app: App,
    running: Option<(Runtime, JoinHandle<()>)>,
}

impl Server {
    /// Returns once the data is migrated and requests are answered.
    pub fn start(config: Config) -> Result<Self, Error> {
        config.check()?;
        let runtime = Runtime::new().map_err(Error::Threads)?;
        let unbound = |cause| Error::Listen { address: config.listen, cause };
        let listener = runtime.block_on(TcpListener::bind(config.listen)).map_err(unbound)?;
        let address = listener.local_addr().map_err(unbound)?;
        let store =
            runtime.block_on(Store::open(&config.data)).map_err(|it| Error::folder(&config.data, it))?;
        let app = Shared::new(config, store);
        let task = runtime.spawn(serve(listener, app.clone()));
        Ok(Self { address, app, running: Some((runtime, task)) })
    }

    /// With no slash at its end.
    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.app.stopping.send_replace(true);
        if let Some((runtime, task)) = self.running.take() {
            // Whatever is cut off here is as safe as after a crash.
            let _ = runtime.block_on(async { time::timeout(limits::SHUTDOWN, task).await });
            runtime.shutdown_timeout(Duration::from_secs(1));
        }
    }
}

async fn serve(listener: TcpListener, app: App) {
    let router = http::router(&app);
    let mut tasks = JoinSet::new();
    tasks.spawn(clips::work(app.clone()));
    tasks.spawn(housekeeping::run(app.clone()));
    loop {
        tokio::select! {
            () = app.stopped() => break,
            Some(_) = tasks.join_next() => {}
            accepted = listener.accept() => match accepted {
                Ok((stream, _)) => drop(tasks.spawn(converse(stream, router.clone(), app.clone()))),
                Err(error) => {
                    // As a rule there are too many open files, until some connection ends.
                    tracing::warn!(%error, "cannot take a connection");
                    time::sleep(Duration::from_millis(100)).await;
                }
            },
        }
    }
    drop(listener);
    while tasks.join_next().await.is_some() {}
    app.store.close().await;
}

/// `axum::serve` would wait for ever on a client that sends nothing, or reads nothing.
async fn converse(stream: TcpStream, router: Router, app: App) {
    // Without it small answers wait for the client's delayed acknowledgement, and nothing worse.
    let _ = stream.set_nodelay(true);
    let mut stream = TimeoutWriter::new(stream);
    stream.set_timeout(Some(app.config.unread_for));
    let stream = TokioIo::new(Box::pin(stream));
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(limits::SILENCE);
    let connection = builder.serve_connection(stream, TowerToHyperService::new(router));
    let mut connection = std::pin::pin!(connection);
    let ended = tokio::select! {
        ended = &mut connection => ended,
        () = app.stopped() => {
            connection.as_mut().graceful_shutdown();
            connection.await
        }
    };
    if let Err(error) = ended {
        tracing::debug!(%error, "a connection broke off");
    }
}
