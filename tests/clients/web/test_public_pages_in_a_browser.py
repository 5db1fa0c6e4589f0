from playwright.sync_api import expect

SAVED_SHELL = """async () => {
  const { scope } = await navigator.serviceWorker.ready;
  return (await caches.match(scope)).text();
}"""


def test_the_app_takes_over_from_a_pages_content_and_the_worker_saves_none_of_it(arrive):
    reader = arrive(java_script_enabled=False)
    reader.page.goto(f"{reader.service.url}/rules")
    reader.sees("One stack wins")
    visitor = arrive(service_workers="allow")
    for _ in range(2):  # from the server, and then through the worker
        visitor.open("/rules")
        expect(visitor.page.get_by_text("One stack wins")).to_have_count(1)
        visitor.wait_for_worker()
    assert "How to play" not in visitor.page.evaluate(SAVED_SHELL)
