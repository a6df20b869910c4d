use std::io;

/// Why a trace could not be imported or exported.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{name} line {line}: {cause}")]
    Line { name: String, line: u64, cause: String },

    #[error("{name}: {cause}")]
    File { name: String, cause: String },

    #[error("cannot read {name}: {cause}")]
    Read { name: String, cause: io::Error },

    #[error(transparent)]
    Write(#[from] io::Error),

    #[error("cannot write Parquet: {0}")]
    Parquet(#[from] parquet::errors::ParquetError),

    #[error(transparent)]
    Mesh(#[from] botscope_mesh::MeshError),

    #[error(transparent)]
    Trace(#[from] botscope_trace::Error),
}
