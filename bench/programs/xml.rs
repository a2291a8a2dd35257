
// Appended to xml-rs's lib.rs: a state machine over large enums, strings and B-trees.
fn main() {
    let source = r#"<a xmlns:p="urn:p" k="1"><p:b>text &amp; more</p:b><![CDATA[raw]]><!-- note --></a>"#;
    let mut copy = Vec::new();
    {
        let mut writer = EmitterConfig::new().perform_indent(true).create_writer(&mut copy);
        for event in EventReader::new(source.as_bytes()) {
            if let Some(event) = event.unwrap().as_writer_event() {
                writer.write(event).unwrap();
            }
        }
    }
    println!("{}", String::from_utf8_lossy(&copy));
}
