"""The recipe in docs/serving.md, with a real nginx on loopback."""

import os
import re
import shutil
import subprocess
from http.client import HTTPConnection
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.server import DASHBOARD, free_port, serving
from efslp import InputError
from efslp.cli.serve import serve
from efslp.plates.samples import SAMPLES

DOCS = Path(__file__).parents[2] / "docs" / "serving.md"
NAME = "lab.example"  # conftest.py has Chromium take this name for 127.0.0.1
NGINX = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off; error_log stderr warn;
    client_body_temp_path temp; proxy_temp_path temp;
    fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
    {recipe}
}}"""
CERTIFICATE = f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN={NAME} -keyout key.pem"


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    command = [*DASHBOARD[:-1], "--allow-host", NAME, "--port"]
    with serving(command, tmp_path_factory.mktemp("proxied")) as (_, port):
        yield port


@pytest.fixture
def server(port, tmp_path):
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if nginx is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("there is no nginx")
    subprocess.run([*CERTIFICATE.split(), "-out", "cert.pem"], cwd=tmp_path, check=True)
    outer = free_port()
    recipe = re.findall("```nginx(.*?)```", DOCS.read_text(), re.DOTALL)[0]
    changes = {"443": f"127.0.0.1:{outer}", "8501": str(port), "/etc/ssl/efslp/": ""}
    recipe = re.sub("|".join(changes), lambda found: changes[found[0]], recipe)
    (tmp_path / f"{outer}").write_text(NGINX.format(recipe=recipe))
    # `serving` adds the port as the last word, which here names the configuration file.
    with serving([nginx, "-e", "stderr", "-p", str(tmp_path), "-c"], tmp_path, outer):
        yield f"https://{NAME}:{outer}"


def test_a_large_photo_is_read_through_nginx_and_outlasts_a_reload(new_page, tmp_path):
    photo = tmp_path / "large.jpg"
    photo.write_bytes((SAMPLES / "us_crop.jpg").read_bytes() + bytes(3_000_000))
    page = new_page(ignore_https_errors=True)
    page.goto("/read_a_plate")
    page.get_by_label("Photos of cars or plates").set_input_files(photo)
    expect(page.locator(".st-key-photo")).to_contain_text("large.jpg")
    page.reload()
    expect(page.locator(".st-key-photo")).to_contain_text("large.jpg")
    assert page.evaluate("Boolean(navigator.mediaDevices)"), "the camera is not allowed"
    assert "temporary file" not in (tmp_path / "server.log").read_text()


@pytest.mark.parametrize("path", ["/", "/_stcore/health", "/_photos/close-up/none"])
def test_the_server_answers_only_to_its_own_names(port, path):
    def is_refused(name):
        connection = HTTPConnection("127.0.0.1", port)
        connection.request("GET", path, headers={"Host": f"{name}:{port}"})
        with connection.getresponse() as response:
            return response.status == 400

    assert not any(map(is_refused, ("localhost", "127.0.0.1", "[::1]", NAME)))
    assert all(map(is_refused, ("another.invalid", f"{NAME}.another.invalid")))


@pytest.mark.parametrize("name", ["https://lab.example", "lab.example:443", "lab.*", ""])
def test_a_name_must_be_bare(name):
    with pytest.raises(InputError, match="bare name"):
        serve(free_port(), names=[name])
