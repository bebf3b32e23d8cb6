# usage: conda-download.py FOLDER <SPECS
# Downloads conda-forge's packages, one spec a line, for a user who has no conda client.
import asyncio
import sys

from rattler import Client, Gateway
from rattler.package_streaming import download_to_path


async def download(folder, specs):
    client = Client.default_client()
    gateway = Gateway(cache_dir=f"{folder}/index", client=client)
    for records in await gateway.query(["conda-forge"], ["linux-64", "noarch"], specs, recursive=False):
        for record in records:
            await download_to_path(client, record.url, f"{folder}/{record.file_name}")


asyncio.run(download(sys.argv[1], sys.stdin.read().splitlines()))
