<Game id="pile" title="Pile" start="levels/bin.xml"/>
