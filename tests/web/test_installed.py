"""The site on a home screen: its manifest, its service worker and notifications."""

import json

import pytest
from playwright.sync_api import expect

from tests.api import ApiRoom, ApiUser, bearer, eventually
from tests.browser.accessibility import accessibility_problems
from tests.browser.actions import PHONE, choose_language, expect_ply, press, room_id, visit_as
from tests.chromium import launch
from tests.push_service import PushService
from tests.server import Server

CONTROLLED = "() => navigator.serviceWorker.controller"
# The list of notifications is read only once the worker has shown its own, so that the two can't race.
AWAIT_NOTIFICATION = """() => {
    self.isShown = false;
    const show = ServiceWorkerRegistration.prototype.showNotification.bind(registration);
    registration.showNotification = (...given) => show(...given).then(() => (self.isShown = true));
}"""
RENEW = """(subscription) => {
    PushManager.prototype.subscribe = async () => subscription;
    return resubscribe({oldSubscription: null, newSubscription: null});
}"""
SHOW = """async (url) => (await navigator.serviceWorker.ready)
    .showNotification("Your move", {tag: url, data: {url}})"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
    .map(({title, body, data}) => [title, body, data.url])"""


@pytest.fixture(scope="module")
def browser(playwright):
    """The headless shell shows no notifications."""
    with launch(playwright, whole=True) as browser:
        yield browser


def test_it_installs_and_a_copy_without_my_cookie_offers_to_link(visit, server, client):
    manifest = client.get("/manifest.webmanifest").json()
    for icon in manifest["icons"]:
        width = int.from_bytes(client.get(icon["src"]).content[16:20])
        assert icon["sizes"] == f"{width}x{width}"
    page = visit(server.url, **PHONE)
    expect(page.locator("[data-action=link-me]")).to_be_hidden()
    page.wait_for_function(CONTROLLED)
    errors = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
    page.goto(server.url + manifest["start_url"])
    assert accessibility_problems(page) == []
    press(page, "link-me")
    expect(page.locator("[name=code]")).to_be_focused()
    page.goto(server.url)
    press(page, "create")
    page.goto(server.url + manifest["start_url"])
    expect(page.locator("[data-action=link-me]")).to_have_count(0)


def test_offline_is_a_plain_page_and_nothing_is_kept(visit, client, relay):
    room = ApiRoom(client)
    page = visit(f"{relay.url}/r/{room.id}", locale="it")
    page.wait_for_function(CONTROLLED)
    relay.cut()
    page.reload()
    expect(page.locator("main")).to_contain_text("Le tue partite")
    assert (page.locator("#board").count(), page.evaluate("caches.keys()"), accessibility_problems(page)) == (
        0,
        [],
        [],
    )
    room.play_all("1a1")
    relay.mend()
    expect_ply(page, 1)


@pytest.mark.journey
def test_a_push_from_the_tap_that_allows_it_to_the_real_service_worker(visit, tmp_path, connect):
    with PushService() as service, Server(tmp_path, push_origins=service.origin) as server:
        client, browser, page = connect(server), service.browser(), visit(server.url, **PHONE)
        # The browser's own push service is out of reach, so its subscription stands in for that one step.
        page.context.add_init_script(f"""
            PushManager.prototype.subscribe = async () => ({json.dumps(browser.subscription)});
            const ask = Notification.requestPermission;
            Notification.requestPermission = () => (window.asked = true, ask.call(Notification));
        """)
        page.context.grant_permissions(["notifications"])
        press(page, "create")
        expect(page.locator("[data-action=notify]")).to_be_visible()
        assert (page.evaluate("window.asked"), accessibility_problems(page)) == (None, [])
        press(page, "notify")
        expect(page.locator("#notify")).to_contain_text("Notifications are on")
        room = room_id(page)
        page.goto(f"{server.url}/me/devices")
        choose_language(page, "it")
        expect(page.locator("#notify")).to_contain_text("attive")
        # A new language replaces the worker at a time of the browser's choosing, so the test starts afresh.
        page.evaluate("navigator.serviceWorker.ready.then((registration) => registration.unregister())")
        page.reload()

        devtools, registrations = page.context.new_cdp_session(page), []
        devtools.on(
            "ServiceWorker.workerRegistrationUpdated",
            lambda news: registrations.extend(news["registrations"]),
        )
        devtools.send("ServiceWorker.enable")
        eventually(lambda: registrations or page.wait_for_timeout(1))
        page.wait_for_function("() => navigator.serviceWorker.controller?.scriptURL.endsWith('language=it')")
        worker = page.context.service_workers[-1]

        def deliver():
            message = browser.next()
            push = {
                "origin": server.url,
                "registrationId": max(each["registrationId"] for each in registrations),
                "data": json.dumps(message),
            }
            worker.evaluate(AWAIT_NOTIFICATION)
            devtools.send("ServiceWorker.deliverPushMessage", push)
            eventually(lambda: worker.evaluate("self.isShown"))
            eventually(lambda: page.evaluate(SHOWN) == [[message["title"], message["body"], f"/r/{room}"]])
            return message

        token = client.post(f"/api/rooms/{room}/seats", json={"name": "Bob"}).json()["token"]
        assert deliver()["title"] == "Bob ha preso posto"
        client.post(f"/api/rooms/{room}/abort", headers=bearer(token)).raise_for_status()
        deliver()

        opened = worker.evaluate("""async () => {
            const [notification] = await registration.getNotifications();
            const opened = new Promise((resolve) => (clients.openWindow = (url) => resolve(`${url}`)));
            dispatchEvent(Object.assign(new Event("notificationclick"), {notification, waitUntil() {}}));
            return opened;
        }""")
        assert opened == f"{server.url}/r/{room}"
        # An iPhone may open the start page instead.
        worker.evaluate("tapped.until += 60_000")
        page.goto(f"{server.url}/?installed")
        assert room_id(page) == room
        with page.context.expect_event(
            "response", lambda to: to.url.endswith("/me/push-subscriptions")
        ) as renewed:
            worker.evaluate(RENEW, browser.subscription)
        assert renewed.value.status == 201
        page.goto(f"{server.url}/me/devices")
        press(page, "notify-off")
        expect(page.locator("[data-action=notify]")).to_be_visible()


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("Object.defineProperty(window, 'isSecureContext', {value: false})", "need HTTPS"),
        ("delete window.PushManager; navigator.standalone = false", "Add to Home Screen"),
        ("Notification.requestPermission = async () => 'denied'", "are blocked"),
    ],
)
def test_where_it_cannot_work_it_says_why(visit, server, script, words):
    page = visit(server.url)
    page.context.add_init_script(script)
    press(page, "create")
    press(page, "notify")
    expect(page.locator("#notify")).to_contain_text(words)
    press(page, "not-now")
    page.reload()
    expect(page.locator("[data-action=ask-close]")).to_be_visible()
    expect(page.locator("#notify")).to_be_hidden()


def test_after_a_merge_notifications_are_still_on_and_one_that_is_no_longer_true_is_closed(
    visit, tmp_path, connect
):
    with PushService() as service, Server(tmp_path, push_origins=service.origin) as server:
        client, page = connect(server), visit(server.url, **PHONE)
        page.context.add_init_script(
            f"PushManager.prototype.subscribe = async () => ({json.dumps(service.browser().subscription)})"
        )
        page.context.grant_permissions(["notifications"])
        press(page, "create")
        press(page, "notify")
        expect(page.locator("#notify")).to_contain_text("Notifications are on")
        ada, bob = ApiUser(client, "Ada"), ApiUser(client)
        page.goto(ada.link()["url"])
        press(page, "join")
        press(page, "devices")
        expect(page.locator("#notify")).to_contain_text("Notifications are on")

        answered, waiting = ada.sits_with(bob), ada.sits_with(bob)
        for room in (answered, waiting):
            page.evaluate(SHOW, f"/r/{room.id}")
        eventually(lambda: len(page.evaluate(SHOWN)) == 2)
        answered.play_all("1a1")
        eventually(lambda: [url for *_, url in page.evaluate(SHOWN)] == [f"/r/{waiting.id}"])


def test_a_home_screen_app_shares_a_download(visit, client):
    ada = ApiUser(client)
    ada.beats(ApiUser(client))
    page = visit_as(visit, ada, "/me")
    page.evaluate("""() => {
        navigator.standalone = true;
        navigator.share = async ({files}) => (window.shared = files[0].name);
    }""")
    press(page, "download")
    assert page.wait_for_function("() => window.shared").json_value() == "pylos-games.zip"
