"""Follows the links of a shader node tree, through groups, reroutes and muted nodes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .document import quoted

# The inputs of the Principled BSDF before Blender 4.
OLD_NAMES = {
    "Subsurface Weight": "Subsurface",
    "Specular IOR Level": "Specular",
    "Transmission Weight": "Transmission",
    "Coat Weight": "Clearcoat",
    "Coat Roughness": "Clearcoat Roughness",
    "Coat Normal": "Clearcoat Normal",
    "Emission Color": "Emission",
}


@dataclass(frozen=True)
class Node:
    node: Any
    # The group nodes that it is inside, outermost first.
    groups: tuple[Any, ...]
    # Such as 'material "Wood"'.
    owner: str
    report: Callable[[str], None]

    @property
    def type(self) -> str:
        return str(self.node.type)

    def has(self, identifier: str) -> bool:
        return self.socket(identifier) is not None

    def socket(self, identifier: str) -> Any:
        names = (identifier, OLD_NAMES.get(identifier))
        return next((it for it in self.node.inputs if it.identifier in names), None)

    def input(self, identifier: str) -> "Source":
        return self.follow(self.socket(identifier))

    def is_linked(self, identifier: str) -> bool:
        return self.has(identifier) and self.input(identifier).node is not None

    def warn(self, problem: str) -> None:
        kind = "" if self.node.name.startswith(self.node.bl_label) else f" ({self.node.bl_label})"
        inside = "".join(f" in group {quoted(it.node_tree.name)}" for it in self.groups[-1:])
        self.report(f"{self.owner}, node {quoted(self.node.name)}{kind}{inside}: {problem}")

    def follow(self, socket: Any) -> "Source":
        groups, is_number = self.groups, False
        while True:
            is_number |= socket.type in ("VALUE", "INT", "BOOLEAN")
            link = next((it for it in socket.links if it.is_valid and not it.is_muted), None)
            if link is None:
                return Source(None, "", getattr(socket, "default_value", None), is_number)
            node, output = link.from_node, link.from_socket
            if node.mute:
                passed = [it.from_socket for it in node.internal_links if it.to_socket == output]
                before = passed[0] if passed and passed[0].is_linked else None
            elif node.type == "REROUTE":
                before = node.inputs[0] if node.inputs[0].is_linked else None
            elif node.type == "GROUP":
                before, groups = same(group_outputs(node), output), (*groups, node)
            elif node.type == "GROUP_INPUT" and groups:
                before, groups = same(groups[-1].inputs, output), groups[:-1]
            else:
                found = Node(node, groups, self.owner, self.report)
                return Source(found, output.identifier, None, is_number)
            if before is None:
                return Source(None, "", getattr(socket, "default_value", None), is_number)
            socket = before


@dataclass(frozen=True)
class Source:
    """Where an input gets its value: the output of a node, or else a constant."""

    node: Node | None
    output: str
    constant: Any
    # Whether it passes a socket that turns a colour into its luminance.
    is_number: bool


def same(sockets: Any, socket: Any) -> Any:
    return next((it for it in sockets if it.identifier == socket.identifier), None)


def group_outputs(group: Any) -> Any:
    nodes = group.node_tree.nodes if group.node_tree else []
    return next(
        (it.inputs for it in nodes if it.type == "GROUP_OUTPUT" and it.is_active_output), []
    )


def has_nodes(block: Any) -> bool:
    """Before Blender 5, a material, a world or a lamp could turn its nodes off."""
    switch = block.bl_rna.properties["use_nodes"]
    is_always_on = getattr(switch, "is_deprecated", False)
    return block.node_tree is not None and bool(is_always_on or block.use_nodes)


def output_of(block: Any, owner: str, report: Callable[[str], None]) -> Node | None:
    """The output node that Cycles would use."""
    node = block.node_tree.get_output_node("CYCLES")
    return Node(node, (), owner, report) if node else None
