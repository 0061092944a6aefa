/** A host whose browser is on the server's own machine. The adapters are made up, since a test cannot choose them. */
import { setUp } from "./support/evening.js";
import { expect, test } from "./support/fixtures.js";
import { button } from "./support/table.js";

const WITH_A_GUEST = { players: ["Aki", "Ben", { role: "open" }] };
const WIFI = { url: "http://192.168.1.20:8080", adapter: "Wi-Fi" };
const CABLE = { url: "http://10.0.0.5:8080", adapter: "Ethernet" };

/** Gives the server's answer, which the test may change. */
async function pretend(page, addresses) {
  const network = { addresses, listens_on_network: true, has_had_visitors: false };
  await page.route("**/v1/network", (route) => route.fulfill({ json: network }));
  await page.clock.install();
  await page.reload();
  return network;
}

/** Moves the page's clock on until something is so. */
function inTime(page, check) {
  return expect(async () => {
    await page.clock.fastForward(6000);
    await check();
  }).toPass({ intervals: [50] });
}

test("an invitation carries the network address, and the host can choose among several", async ({ host }) => {
  const { page, id } = await host(WITH_A_GUEST);
  await pretend(page, [WIFI, CABLE]);
  const link = page.getByLabel("Invitation link", { exact: true });
  await expect(link).toHaveValue(`${WIFI.url}/games/${id}`);
  await expect(page.getByText("mekuri host")).toBeHidden();

  await page.getByLabel("This computer is on several networks").selectOption("Ethernet");
  await expect(link).toHaveValue(`${CABLE.url}/games/${id}`);
  await expect(page.getByAltText("QR code")).toHaveAttribute("src", /10\.0\.0\.5/);
  await page.reload();
  await button(page, "Move to another device").click();
  await expect(page.getByRole("dialog").getByRole("textbox")).toHaveValue(/^http:\/\/10\.0\.0\.5:8080\/games\//);
});

test("the lobby says what to try until a phone has arrived, and notices a network that comes", async ({ host }) => {
  const { page } = await host(WITH_A_GUEST);
  const network = await pretend(page, []);
  await expect(page.getByText("This computer is on no network")).toBeVisible();
  network.addresses = [WIFI];
  const advice = page.getByText("No phone has reached this computer");
  await inTime(page, () => expect(advice).toBeVisible({ timeout: 50 }));
  await expect(page.getByLabel("Invitation link", { exact: true })).toHaveValue(/192\.168\.1\.20/);
  for (const tip of ["same Wi-Fi", "firewall", "school"]) await expect(page.getByText(tip)).toBeVisible();
  network.has_had_visitors = true;
  await inTime(page, () => expect(advice).toBeHidden({ timeout: 50 }));
});

test("a replay's link carries the network address, and the page stays where it is", async ({ visit, server }) => {
  const page = await visit("/replay?seed=1&players=3");
  await pretend(page, [WIFI]);
  await expect(page.getByRole("textbox").first()).toHaveValue(/^http:\/\/192\.168\.1\.20:8080\/replay\?/);
  await inTime(page, () => expect(page.url()).toMatch(new RegExp(`^${server.url}/replay.*at=`)));
});

test("an evening says when its address has changed since the codes were printed", async ({ visit }) => {
  const page = await visit("/evening");
  const network = await pretend(page, [WIFI]);
  await setUp(page, ["Aki", "Ben", "Chie"], { size: 3, rounds: 1 });
  await button(page, "Table codes").click();
  await expect(page.getByLabel("Link for table 1")).toHaveValue(/^http:\/\/192\.168\.1\.20:8080\/games\//);
  await button(page, "Back to the evening").click();

  const warning = page.getByText("address has changed");
  await expect(warning).toBeHidden();
  network.addresses = [{ ...WIFI, url: "http://192.168.1.21:8080" }];
  await inTime(page, () => expect(warning).toBeVisible({ timeout: 50 }));
  await page.reload();
  await expect(warning).toBeVisible();
  await button(page, "Table codes").click();
  await expect(page.getByLabel("Link for table 1")).toHaveValue(/^http:\/\/192\.168\.1\.21:8080\/games\//);
  await button(page, "Back to the evening").click();
  await expect(button(page, "Table codes")).toBeVisible();
  await expect(warning).toBeHidden();
});
