//! Every address of the console.

use std::sync::Arc;

use axum::Router;
use axum::extract::Request;
use axum::http::header::CONTENT_TYPE;
use axum::middleware::{from_fn_with_state, map_request};
use axum::routing::{MethodFilter, MethodRouter, get, on, post};

use crate::pages::*;
use crate::web::site::Site;
use crate::web::{guard, session};

type Routes = Vec<(&'static str, MethodRouter<Arc<Site>>)>;

/// A form's one handler both shows it and takes it.
const FORM: MethodFilter = MethodFilter::GET.or(MethodFilter::POST);

fn public() -> Routes {
    let asset =
        |kind: &'static str, text: &'static str| get(async move || ([(CONTENT_TYPE, kind)], text));
    let css = include_str!("../assets/console.css");
    let script = include_str!("../assets/console.js");
    let icon = include_str!("../assets/icon.svg");
    vec![
        ("/sign-in", get(sign_in::form).post(sign_in::with_key)),
        ("/sign-in/sso", get(sign_in::start_single_sign_on)),
        (
            guard::CALLBACK_PATH,
            get(sign_in::finish_single_sign_on).post(sign_in::redirect_posted_callback),
        ),
        ("/sign-out", post(sign_in::sign_out)),
        ("/assets/console.css", asset("text/css; charset=utf-8", css)),
        (
            "/assets/console.js",
            asset("text/javascript; charset=utf-8", script),
        ),
        ("/assets/icon.svg", asset("image/svg+xml", icon)),
    ]
}

fn for_the_signed_in() -> Routes {
    vec![
        ("/", get(sign_in::home)),
        ("/desk", get(desk::list)),
        ("/desk/next", on(FORM, desk::take_next)),
        ("/desk/report.csv", get(desk::download)),
        ("/desk/search", get(search::show)),
        ("/desk/raise", on(FORM, raise::form)),
        ("/desk/disputes/{id}", get(case::show)),
        ("/desk/disputes/{id}/export", get(case::files::export)),
        (
            "/desk/disputes/{id}/evidence",
            post(case::files::add_evidence).get(case::files::not_added),
        ),
        (
            "/desk/disputes/{id}/evidence/{file}",
            get(case::files::download_evidence),
        ),
        ("/desk/disputes/{id}/{action}", on(FORM, case::act)),
        ("/complaints", get(complaints::list)),
        ("/complaints/new", on(FORM, complaints::register::form)),
        ("/complaints/{id}", get(complaints::show)),
        (
            "/complaints/{id}/{action}",
            on(FORM, complaints::waiting::form),
        ),
        ("/payments", get(search::show)),
        ("/payments/unattended", get(payments::unattended)),
        ("/payments/credits", get(credits::list)),
        ("/payments/recoveries", get(recoveries::list)),
        ("/payments/id/{id}", get(payments::show)),
        ("/payments/id/{id}/flag", on(FORM, payments::flag)),
        ("/imports", on(FORM, import::page)),
        ("/reports", get(reports::show)),
        ("/reports/{file}", get(reports::download)),
        ("/reviews", get(reviews::list)),
        ("/reviews/{id}", get(reviews::show)),
        ("/reviews/{id}/{action}", on(FORM, reviews::actions::form)),
        ("/documents", get(documents::list)),
        ("/documents/{id}", get(documents::show)),
        ("/documents/{id}/withdraw", on(FORM, documents::withdraw)),
        ("/document-upload", on(FORM, documents::upload::page)),
        ("/pipeline", get(pipeline::show)),
        ("/pipeline/events", get(events::list)),
        ("/pipeline/events/{id}", get(events::show)),
        (
            "/pipeline/events/{id}/{action}",
            on(FORM, events::repair::form),
        ),
        ("/pipeline/dead-letters", get(dead_letters::list)),
        (
            "/pipeline/dead-letters/confirm",
            on(FORM, dead_letters::repair::form),
        ),
        ("/pipeline/subscriptions", get(subscriptions::list)),
        (
            "/pipeline/new-subscription",
            on(FORM, subscriptions::edit::create),
        ),
        ("/pipeline/subscriptions/{id}", get(subscriptions::show)),
        (
            "/pipeline/subscriptions/{id}/edit",
            on(FORM, subscriptions::edit::change),
        ),
        (
            "/pipeline/subscriptions/{id}/{action}",
            on(FORM, subscriptions::operate::form),
        ),
        ("/audit", get(audit::list)),
        ("/keys", get(keys::list)),
        ("/keys/new", on(FORM, keys::create)),
        ("/keys/{id}/{action}", on(FORM, keys::end_access)),
    ]
}

pub fn all(site: &Arc<Site>) -> Router {
    let with_session = |(path, route): (_, MethodRouter<_>)| {
        let attach = from_fn_with_state(site.clone(), session::attach);
        (path, route.route_layer(attach))
    };
    let mut routes = public();
    routes.extend(for_the_signed_in().into_iter().map(with_session));

    // A proxy may take the public address's path off a request, or leave it on.
    let mut router = Router::new();
    for (path, route) in &routes {
        router = router.route(path, route.clone());
        let under_root = format!("{}{path}", site.root);
        if routes.iter().all(|(other, _)| *other != under_root) {
            let length = site.root.len();
            let strip = map_request(move |request| async move { without_start(request, length) });
            router = router.route(&under_root, route.clone().route_layer(strip));
        }
    }
    let (unknown, not_found) = with_session(("/{*unknown}", on(FORM, guard::not_found)));
    router
        .route(unknown, not_found)
        .layer(from_fn_with_state(site.clone(), guard::guard))
        .with_state(site.clone())
}

fn without_start(mut request: Request, length: usize) -> Request {
    let rest = (request.uri().path_and_query())
        .and_then(|target| target.as_str().get(length..)?.parse().ok());
    *request.uri_mut() = rest.unwrap_or_default();
    request
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::settings::Settings;

    #[derive(Parser)]
    struct Flags {
        #[command(flatten)]
        settings: Settings,
    }

    /// axum panics on two routes that match the same address.
    #[test]
    fn the_public_address_may_end_in_the_name_of_any_section() {
        for root in [
            "/complaints",
            "/desk",
            "/documents",
            "/keys",
            "/pipeline",
            "/reports",
            "/a/b",
        ] {
            let url = format!("https://bank.example{root}");
            let flags = Flags::parse_from(["ops-console", "--public-url", &url]);
            let site = Arc::new(Site::new(&flags.settings).unwrap());
            assert!(all(&site).has_routes(), "{root}");
        }
    }
}
