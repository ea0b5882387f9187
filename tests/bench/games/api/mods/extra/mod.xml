<Mod id="extra"><Setting name="fury" default="2"/></Mod>
