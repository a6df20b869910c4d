mod causes;
mod crowds;
mod episodes;
mod explanations;
mod gates;
mod look_alikes;
mod moments;
mod scene;
