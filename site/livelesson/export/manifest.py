"""imsmanifest.xml, which tells an LMS that the package is one activity and where it starts."""

from collections.abc import Iterable
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from livelesson.locales.printable import UNPRINTABLE

MANIFEST = "imsmanifest.xml"
# The 1.2 schema allows no more.
TITLE_LENGTH = 200


@dataclass(frozen=True)
class Edition:
    version: str
    namespaces: dict[str, str]
    type_attribute: str
    # What its suspend_data has space for, at six characters each: see runtime/page/lms/suspend-data.ts.
    most_exercises: int


EDITIONS = {
    "1.2": Edition(
        "1.2",
        {
            "xmlns": "http://www.imsproject.org/xsd/imscp_rootv1p1p2",
            "xmlns:adlcp": "http://www.adlnet.org/xsd/adlcp_rootv1p2",
        },
        "adlcp:scormtype",
        most_exercises=650,
    ),
    "2004": Edition(
        "2004 3rd Edition",
        {
            "xmlns": "http://www.imsglobal.org/xsd/imscp_v1p1",
            "xmlns:adlcp": "http://www.adlnet.org/xsd/adlcp_v1p3",
            "xmlns:imsss": "http://www.imsglobal.org/xsd/imsss",
        },
        "adlcp:scormType",
        most_exercises=10_000,
    ),
}


def manifest(edition: Edition, identifier: str, title: str, launch_page: str, files: Iterable[str]) -> bytes:
    """It has no mastery score, with which an LMS would mark unfinished work as failed."""
    title = " ".join(UNPRINTABLE.sub(" ", title).split())[:TITLE_LENGTH] or identifier
    root = Element("manifest", edition.namespaces, identifier=identifier, version="1")
    metadata = SubElement(root, "metadata")
    SubElement(metadata, "schema").text = "ADL SCORM"
    SubElement(metadata, "schemaversion").text = edition.version

    # An LMS files learners' records under these identifiers, so they stay the same from export to export.
    organizations = SubElement(root, "organizations", default="course")
    organization = SubElement(organizations, "organization", identifier="course")
    SubElement(organization, "title").text = title
    item = SubElement(organization, "item", identifier="lessons", identifierref="launch", isvisible="true")
    SubElement(item, "title").text = title
    if "xmlns:imsss" in edition.namespaces:
        # Without this, leaving the activity would count as completing and passing it.
        sequencing = SubElement(item, "imsss:sequencing")
        SubElement(
            sequencing, "imsss:deliveryControls", completionSetByContent="true", objectiveSetByContent="true"
        )

    attributes = {
        "identifier": "launch",
        "type": "webcontent",
        edition.type_attribute: "sco",
        "href": launch_page,
    }
    resource = SubElement(SubElement(root, "resources"), "resource", attributes)
    for name in files:
        SubElement(resource, "file", href=name)
    indent(root)
    return b'<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root, encoding="unicode").encode() + b"\n"
