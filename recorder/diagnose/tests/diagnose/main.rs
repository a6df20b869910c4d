mod causes;
mod episodes;
mod gates;
mod look_alikes;
mod moments;
mod scene;
