//! The world, tested through its public interface.

mod alterations;
mod cover;
mod designed;
mod files;
mod imports;
mod movement;
mod navmesh;
mod outside;
mod paths;
mod plan;
mod saving;
mod worlds;
