//! A problem of which only the address is known.

use super::{Import, Origin};
use anyhow::{ensure, Context, Result};
use contest_judge::problem::judges::sites;
use contest_judge::problem::settings::Settings;

/// Whether `text` is an address, with or without its `https://`. No problem's name is.
pub fn is_address(text: &str) -> bool {
    let is_host = |host: &str| host.contains('.') && host.split('.').all(|label| !label.is_empty());
    text.contains("://") || text.split_once('/').is_some_and(|(host, _)| is_host(host))
}

pub fn read(address: &str) -> Result<Import> {
    let address = address.trim();
    let (scheme, rest) = address.split_once("://").unwrap_or(("https", address));
    let is_web = ["http", "https"].contains(&&*scheme.to_lowercase());
    ensure!(is_web && !rest.contains(char::is_whitespace), "`{address}` is not a page's address");
    let mut url = format!("{}://{rest}", scheme.to_lowercase());
    let label = if sites::is_known(&url) {
        let page = problems_page(&url);
        url = page.with_context(|| format!("`{address}` is not the page of one problem"))?.into();
        sites::known_name(&url, "").is_none().then(|| id(&url)).flatten()
    } else {
        Some(id(&url).with_context(|| format!("`{address}` names no problem"))?)
    };
    let judge = sites::judge_by_url(&url).map(String::from);
    let settings = Settings { judge, url: Some(url), ..Settings::default() };
    // The browser's payload may correct it.
    let origin = Some(Origin::Page);
    Ok(Import { settings, label, origin, is_address: true, ..Import::default() })
}

/// The address itself, or the one above a tab such as `/description/` or `/submissions/1`.
fn problems_page(url: &str) -> Option<&str> {
    let path = url.split(['?', '#']).next()?;
    let above = path.rmatch_indices('/').map(|(slash, _)| &path[..slash]);
    [url].into_iter().chain(above).find(|url| sites::raw_id(url, "").is_some())
}

/// Where the site gives no name: each part after the host that has a digit, and the last.
fn id(url: &str) -> Option<String> {
    let is_place = |(_, fragment): &(&str, &str)| !sites::is_route(fragment);
    let url = url.split_once('#').filter(is_place).map_or(url, |(page, _)| page);
    let escape = regex_lite::Regex::new("%[[:xdigit:]]{2}").expect("it is valid");
    let address = escape.replace_all(url.split_once("://")?.1, "-");
    let parts = address.split(['/', '?', '&', '#']).skip(1).filter(|part| !part.is_empty());
    let parts: Vec<_> = parts.filter_map(|part| part.rsplit('=').next()).collect();
    let (last, others) = parts.split_last()?;
    let numbered = others.iter().filter(|part| part.contains(|c: char| c.is_ascii_digit()));
    Some(numbered.chain([last]).copied().collect::<Vec<_>>().join(" "))
}
