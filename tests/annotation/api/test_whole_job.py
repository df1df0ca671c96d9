"""The whole job through the API, against a real server and its worker."""

import json
from urllib.request import Request, urlopen

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.installation import ROOT, eventually

DEMO = ROOT / "treebank/site/demo"
GOLD, NEW = DEMO / "gold-clitiques.conllu", DEMO / "todo-promenade.conllu"


class Script:
    def __init__(self, url, **credentials):
        self.url, self.headers = url, {}
        self.headers = {"Authorization": f"Token {self.post('login/', **credentials)['token']}"}

    def send(self, path, body=None, content_type="application/json"):
        headers = self.headers | {"Content-Type": content_type}
        with urlopen(Request(f"{self.url}/api/{path}", body, headers), timeout=60) as answer:
            return answer.read().decode()

    def get(self, path):
        return json.loads(self.send(path))

    def post(self, path, **body):
        return json.loads(self.send(path, json.dumps(body).encode()) or "null")

    def upload(self, name, content, **marks):
        body = encode_multipart(BOUNDARY, {"files": SimpleUploadedFile(name, content), **marks})
        return json.loads(self.send("projects/grove/import/", body, MULTIPART_CONTENT))

    def outcome(self, job):
        eventually(lambda: self.get(f"jobs/{job['id']}/")["finished_at"], f"the {job['kind']} job")
        return self.get(f"jobs/{job['id']}/")


def test_a_script_goes_from_files_to_checked_trees(bosquet):
    password = bosquet.create_user("curator")
    api = Script(bosquet.serve().url, username="curator", password=password)
    api.post("projects/", name="grove", language="fr")

    refused = api.outcome(api.upload("bad.conllu", b"# sent_id = 1\n1\tIl\n\n"))
    assert refused["state"] == "failed"
    assert "bad.conllu, line 2" in refused["error"]

    for job in [
        api.upload(GOLD.name, GOLD.read_bytes(), gold="true"),
        api.upload(NEW.name, NEW.read_bytes()),
        api.post("projects/grove/train/"),
        api.post("projects/grove/preannotate/"),
    ]:
        ended = api.outcome(job)
        assert ended["state"] == "done", ended["error"]

    (model,) = api.get("models/?project=grove")["results"]
    assert model["active"]
    assert api.get(f"grammars/{model['grammar']}/")["text"]
    sentences = api.get("sentences/?project=grove&state=preannotated")["results"]
    assert len(sentences) == NEW.read_text().count("# sent_id")
    first, *others = (sentence["layers"][0]["tree"] for sentence in sentences)
    candidates = api.get(f"trees/{first['id']}/candidates/")
    assert (candidates["model"], len(candidates["words"])) == (model["id"], len(first["words"]))
    assert all(any(label["kept"] for label in labels) for labels in candidates["words"])

    corrected = api.post("trees/", parent=first["id"], words=[{"id": 1, "deprel": "dep:checked"}])
    assert (corrected["model"], corrected["grammar"]) == (model["id"], model["grammar"])
    api.post(f"trees/{corrected['id']}/accept/")
    outcome = api.post("projects/grove/accept/", trees=[tree["id"] for tree in others])
    assert (len(outcome["accepted"]), outcome["skipped"]) == (len(others), [])

    checked = "".join(tree["conllu"] + "\n" for tree in [corrected, *others])
    assert api.send("projects/grove/export/") == GOLD.read_text() + checked
    assert api.send(f"projects/grove/export/?layer=source&document={NEW.name}") == NEW.read_text()
