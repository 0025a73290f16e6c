use super::scene::{Scene, Sighting};
use crate::Result;
use crate::host::Host;
use crate::protocol::*;
use crate::raster::*;

pub fn check(_: &CompareOptions) -> Result<()> {
    Ok(())
}

pub async fn stage(host: &mut impl Host, mockup: Picture, options: &CompareOptions) -> Result<Scene> {
    let scale =
        options.scale.unwrap_or(options.width.map_or(1.0, |width| mockup.width() as f32 / width as f32));
    let (width, height) = ((mockup.width() as f32 / scale) as i32, (mockup.height() as f32 / scale) as i32);
    host.progress(Stage::Preparing);
    let conditions = host.prepare(Some(width as u32)).await?;
    let sighting = Sighting::take(host, conditions).await?;
    let mockup = resize(&mockup, width, height, Filter::Area);
    let fit = Fit {
        scale,
        offset: CssPoint::default(),
        size: CssSize { width: width as f32, height: height as f32 },
    };
    Ok(Scene { sighting, covered: mockup.bounds(), mockup, fit, scope: None })
}
