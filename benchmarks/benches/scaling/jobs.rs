//! What is measured, by the calls that each front end makes.

use std::{fs::File, path::Path, time::Duration};

use botscope_api::ROOT;
use botscope_benchmarks::least_process_time;
use botscope_convert::Options;
use botscope_service::{Config, Server};
use botscope_store::{Importer, Input};

pub fn import(file: &Path, folder: &Path) {
    let importer = Importer::new(Input::open(file).unwrap(), &Options::default()).unwrap();
    importer.write_whole(folder, &mut |_, _| true).unwrap();
}

/// A new server takes the file in, and is asked for its hotspots.
pub fn serve(file: &Path) -> Duration {
    let data = tempfile::tempdir().unwrap();
    let server = Server::start(Config::new(data.path())).unwrap();
    let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    least_process_time(1, || {
        agent
            .post(format!("{}{ROOT}/sessions/import", server.url()))
            .send(File::open(file).unwrap())
            .unwrap();
        agent.get(format!("{}{ROOT}/hotspots", server.url())).call().unwrap()
    })
}
