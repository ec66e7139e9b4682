namespace Tusk
{
    /// <summary>What to take from a map file. Null is each list's default.</summary>
    public struct MapOptions
    {
        /// <summary>For Tiled and LDtk: the layers that are solid, that are areas, and that do not count.</summary>
        public string[] Layers, AreaLayers, SkippedLayers;
        /// <summary>"name" or "name=value", which makes a tile, object or layer solid.</summary>
        public string SolidProperty;
        public Coords Coords;
        /// <summary>For GeoJSON: takes only the features with one of these, as "key" or "key=value".</summary>
        public string[] Where;
        /// <summary>For LDtk: levels or worlds.</summary>
        public string[] Levels;
        /// <summary>For Tiled: takes less memory, but no cell can be changed.</summary>
        public bool FixedTiles;
        /// <summary>For OBJ and glTF. By default the file's y is up, and its x, y, z are x, -z, y here.</summary>
        public bool ZUp;

        // From the file or, if `bytes` is not null, from those.
        internal readonly unsafe ServiceHandle Load(string file, byte* bytes, int count, string toml)
        {
            using NameList layers = new(Layers), areas = new(AreaLayers), skipped = new(SkippedLayers),
                where = new(Where), levels = new(Levels), solid = new(SolidProperty ?? "");
            using ConfigHandle config = ConfigHandle.Parse(toml);
            var options = new Native.MapOptions
            {
                Size = Native.SizeOf<Native.MapOptions>(), Layers = layers.Names, AreaLayers = areas.Names,
                SkippedLayers = skipped.Names, SolidProperty = solid.Names.Items[0], Coords = (long)Coords,
                Where = where.Names, Levels = levels.Names, FixedTiles = Native.Flag(FixedTiles), ZUp = Native.Flag(ZUp)
            };
            Native.ServiceLoad(file, bytes, (nuint)count, &options, config, out ServiceHandle service);
            return service;
        }
    }
}
