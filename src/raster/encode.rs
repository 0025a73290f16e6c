use super::Picture;
use png::{ColorType, Compression, Encoder, EncodingError, Filter};

/// A PNG that is quick to write rather than small. An empty picture, which PNG cannot hold, becomes one
/// transparent pixel.
pub fn encode_png(picture: &Picture) -> Vec<u8> {
    if picture.bounds().is_empty() {
        return encode_png(&Picture::filled(1, 1, [0; 4]));
    }
    let mut file = Vec::new();
    write(picture, &mut file).expect("a picture's size matches its pixels, and memory accepts every write");
    file
}

fn write(picture: &Picture, file: &mut Vec<u8>) -> Result<(), EncodingError> {
    let mut encoder = Encoder::new(file, picture.width() as u32, picture.height() as u32);
    encoder.set_color(ColorType::Rgba);
    encoder.set_compression(Compression::Fast);
    encoder.set_filter(Filter::Up);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture.bytes())?;
    writer.finish()
}
