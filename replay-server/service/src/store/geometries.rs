//! Telling a level that was rebuilt from its old self.

use botscope_api::{Geometry, Scope};
use botscope_trace::Header;
use jiff::Timestamp;
use sha2::{Digest, Sha256};
use sqlx::FromRow;

use super::{Key, Store, select::Select};
use crate::error::Result;

/// The same for two levels that have the same triangles or, if they have none, the same navmesh.
pub fn geometry_digest(header: &Header) -> String {
    let mut digest = Sha256::new();
    if let Some(mesh) = &header.geometry {
        mesh.vertices.as_flattened().iter().for_each(|axis| digest.update(axis.to_le_bytes()));
        mesh.triangles.as_flattened().iter().for_each(|index| digest.update(index.to_le_bytes()));
    } else if let Some(navmesh) = &header.navmesh {
        navmesh.polygons.iter().flatten().flatten().for_each(|axis| digest.update(axis.to_le_bytes()));
    } else {
        return "none".to_owned();
    }
    digest.finalize()[..4].iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Store {
    /// With the one that was first played last first.
    pub async fn geometries(&self, scope: &Scope) -> Result<Vec<Geometry>> {
        let mut select = Select::new(
            "SELECT geometry, min(date), count(*), json_group_array(DISTINCT build) FILTER (WHERE build IS NOT NULL)
             FROM sessions WHERE geometry IS NOT NULL",
        );
        select.in_scope(scope)?.sql(" GROUP BY geometry ORDER BY 2 DESC, min(key) DESC");
        let mut geometries = Vec::new();
        for row in &select.rows(&self.readers).await? {
            let (geometry, date, sessions, builds): (String, i64, u32, &str) = FromRow::from_row(row)?;
            let date = Timestamp::from_millisecond(date).unwrap_or_default().to_string();
            geometries.push(Geometry { geometry, date, sessions, builds: serde_json::from_str(builds)? });
        }
        Ok(geometries)
    }

    /// The sessions that an older release stored with no digest.
    pub async fn lacking_geometry(&self) -> Result<Vec<Key>> {
        let query = sqlx::query_scalar("SELECT key FROM sessions WHERE geometry IS NULL ORDER BY date DESC");
        Ok(query.fetch_all(&self.readers).await?)
    }

    pub async fn set_geometry(&self, session: Key, digest: &str) -> Result<()> {
        let update = sqlx::query("UPDATE sessions SET geometry = ? WHERE key = ?");
        update.bind(digest).bind(session).execute(&self.writer).await?;
        Ok(())
    }
}
