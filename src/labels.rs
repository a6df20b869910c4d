use botscope_trace::Header;

/// What a user can add to any new recording, to find it by later.
#[derive(Clone, Default, clap::Args)]
pub struct Labels {
    /// A word to find the recording by; may be repeated
    #[arg(long = "tag", value_name = "TAG")]
    tags: Vec<String>,
    /// The game's version or commit
    #[arg(long)]
    build: Option<String>,
}

impl Labels {
    pub fn apply(&self, header: &mut Header) {
        for tag in &self.tags {
            if !header.tags.iter().any(|known| **known == *tag) {
                header.tags.push(tag.as_str().into());
            }
        }
        header.build = self.build.as_deref().map(Into::into).or(header.build.take());
    }
}
