//! Arguments as models and their clients really send them.

use nivaran_tests::desk::{Desk, complaint, merged};
use nivaran_tests::http::{send, text};
use nivaran_tests::process::Process;
use serde_json::json;

use super::{advice_on, call, gateway_to, request, result_of};

#[tokio::test]
async fn a_blank_option_is_absent_and_a_quoted_number_is_that_number() {
    let desk = Desk::api_only().await;
    for txn_id in ["631609140322", "T2"] {
        desk.dispute_payment(txn_id, json!({})).await;
    }
    let gateway = gateway_to(&desk.api.url).await;
    let list = async |arguments| {
        let page = call(&gateway.http, "list_disputes", arguments).await?;
        Ok::<_, String>(page["items"].as_array().unwrap().len())
    };
    let blanks = json!({ "customer_id": "cust_1", "txn_id": "", "status": " ", "limit": "" });
    assert_eq!(list(blanks).await, Ok(2));
    assert_eq!(
        list(json!({ "limit": "1", "overdue": "true" })).await,
        Ok(1)
    );
    assert_eq!(list(json!({ "overdue": "false" })).await, Ok(0));
    for txn_id in [json!("631609140322"), json!(631_609_140_322_i64)] {
        assert_eq!(list(json!({ "txn_id": txn_id })).await, Ok(1));
    }
    for (name, guess) in [("limit", "five"), ("limit", "1.5"), ("overdue", "yes")] {
        let advice = list(json!({ name: guess })).await.unwrap_err();
        assert!(advice.contains(name), "{advice}");
    }
}

#[tokio::test]
async fn a_clients_own_arguments_are_ignored_and_json_text_is_read() {
    let desk = Desk::api_only().await;
    let gateway = gateway_to(&desk.api.url).await;
    let added = json!({
        "toolCallId": "call_1", "sessionId": "s", "action": "sendMessage", "chatInput": "Help",
        "_meta": {}, "random_string": "x", "wait_for_previous": true,
    });
    let payment = json!({ "rrn": 631_609_140_322_i64, "amount_paise": "500" });
    for payments in [
        json!(json!([payment]).to_string()),
        json!([payment.to_string()]),
    ] {
        let arguments = json!({
            "customer_id": "cust_1", "reason_code": "duplicate", "payments": payments,
            "description": "[1, 2]",
        });
        let arguments = merged(arguments, added.clone());
        let registered = result_of(&gateway.http, "register_complaint", arguments).await;
        let line = &registered["payments"][0];
        assert_eq!(
            json!([line["rrn"], line["amount_paise"], registered["description"]]),
            json!(["631609140322", 500, "[1, 2]"])
        );
    }
    for tool in ["get_service_health", "list_disputes", "find_transactions"] {
        result_of(&gateway.http, tool, added.clone()).await;
    }
    let colour = json!({ "colour": "red" });
    let reply = send(request(&gateway.http, "list_disputes", colour)).await;
    assert_eq!(
        reply.expect(200)["result"]["content"][1]["text"],
        "These arguments are unknown, and had no effect: colour."
    );
}

#[tokio::test]
async fn an_argument_that_may_be_meant_as_a_real_one_is_refused_with_the_real_names() {
    let desk = Desk::api_only().await;
    desk.feed("T1", json!({ "status": "succeeded" })).await;
    let gateway = gateway_to(&desk.api.url).await;
    for (tool, names) in [
        (
            "raise_dispute",
            "amount amountPaise ammount amuont_pasie rupees descripton idempotencyKey",
        ),
        (
            "list_disputes",
            "customer customerId custmer_id customerid stauts overdu limt rrn txnid",
        ),
        (
            "find_transactions",
            "utr RRN rnn date form date_to acount_ref transaction_id next_cursor",
        ),
    ] {
        for name in names.split(' ') {
            let mut arguments = json!({ name: "500" });
            if tool == "raise_dispute" {
                arguments["txn_id"] = "T1".into();
                arguments["reason_code"] = "duplicate".into();
            }
            let advice = call(&gateway.http, tool, arguments).await.expect_err(name);
            assert!(
                advice.contains(&format!("`{name}`, expected one of")),
                "{advice}"
            );
        }
    }
    for line in [
        json!({ "txn_id": "T1", "part": 500 }),
        json!({ "txn_id": "T1", "amount_paise": "25.00" }),
    ] {
        let arguments =
            json!({ "customer_id": "cust_1", "reason_code": "duplicate", "payments": [line] });
        let advice = advice_on(&gateway.http, "register_complaint", arguments).await;
        assert!(advice.contains("payments[0]"), "{advice}");
    }
    assert_eq!(desk.db.count("ops.disputes").await, 0);
}

#[tokio::test]
async fn a_card_number_in_a_call_reaches_no_result_no_table_and_no_log() {
    let desk = Desk::api_only().await;
    desk.feed("T1", json!({})).await;
    let verbose = ("RUST_LOG", "trace");
    let api = desk.spawn("core-api", &[verbose]).await;
    let gateway = Process::service("mcp-gateway", &[verbose, ("NIVARAN_URL", &api.http.url)]).await;
    let card = "4111 1111 1111 1111";

    let described = merged(complaint("T1"), json!({ "description": card }));
    let dispute = result_of(&gateway.http, "raise_dispute", described).await;
    assert_eq!(text(&dispute, "description"), "XXXX XXXX XXXX 1111");
    for (reason_code, cause) in [
        ("duplicate", "it is a card number"),
        (card, "unknown variant"),
    ] {
        let arguments = json!({
            "customer_id": "cust_1", "reason_code": reason_code, "payments": [{ "rrn": card }],
        });
        let advice = advice_on(&gateway.http, "register_complaint", arguments).await;
        assert!(advice.contains(cause) && !advice.contains(card), "{advice}");
    }
    assert_eq!(desk.db.tables_with_the_card().await, [""; 0]);
    for log in [api.log(), gateway.log()] {
        assert!(log.contains("answered") && !log.contains(card));
    }
}
